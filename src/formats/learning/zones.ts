/** The hours by which each is ahead of UTC. CST, IST, AST and the like are left out, as each names several zones. */
const ABBREVIATIONS = new Map(
  Object.entries({
    ...{
      wet: 0,
      west: 1,
      bst: 1,
      cet: 1,
      cest: 2,
      mez: 1,
      mesz: 2,
      eet: 2,
      eest: 3,
      msk: 3,
      sast: 2,
      wat: 1,
      eat: 3,
    },
    ...{
      pkt: 5,
      hkt: 8,
      sgt: 8,
      jst: 9,
      kst: 9,
      awst: 8,
      acst: 9.5,
      acdt: 10.5,
      aest: 10,
      aedt: 11,
      nzst: 12,
      nzdt: 13,
    },
    ...{
      brt: -3,
      est: -5,
      edt: -4,
      cdt: -5,
      mst: -7,
      mdt: -6,
      pst: -8,
      pdt: -7,
      akst: -9,
      akdt: -8,
      hst: -10,
    },
  }),
);

const HOUR_MS = 3_600_000;
const formats = new Map<string, Intl.DateTimeFormat>();

function offsetIn(timeZone: string, at: number): number {
  const format =
    formats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  formats.set(timeZone, format);
  const [, sign, hours = 0, minutes = 0] = /GMT([-+−])(\d\d):(\d\d)/.exec(format.format(at)) ?? [];
  return (sign === '+' ? 1 : -1) * (Number(hours) + Number(minutes) / 60) * HOUR_MS;
}

/** The instant at which the clocks of a zone, such as "cet" or "europe/london", show that time. NaN for an unknown zone. */
export function instantIn(zone: string, wallTime: number): number {
  if (!zone.includes('/')) return wallTime - (ABBREVIATIONS.get(zone) ?? NaN) * HOUR_MS;
  try {
    // The first guess may lie on the other side of a change of the clocks.
    return wallTime - offsetIn(zone, wallTime - offsetIn(zone, wallTime));
  } catch {
    return NaN;
  }
}
