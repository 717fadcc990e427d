const REVOKE_AFTER_MS = 60_000;

/** The file is named by the first words of `name`. */
export function download(name: string, ending: string, text: string): void {
  const stem = (name.toLowerCase().match(/[\p{L}\p{M}\p{N}]{1,30}/gu) ?? ['debate']).slice(0, 8).join('-');
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: `${stem}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
