import { denoised } from '../../common/rounding.js';
import { finish, type Steps } from '../../common/steps.js';
import { DAY_MS } from '../../common/time.js';
import type { TrustEvent, VerificationResult } from './events.js';
import { History, MODELS, type Proficiency, type TrustModel, UNTESTED } from './models.js';
import { conceptsAlong, LEAST_SIGNAL, type Route, type SignalGraph } from './signal-graph.js';

const HALF_LIFE_MS = 30 * DAY_MS;
const HALF_LIFE_PER_MODALITY = 1.5;
const HALF_LIFE_PER_DEPENDENT = 0.1;
const STEPS = { perEvent: 100, perRoute: 5 };

export interface TrustState extends Proficiency {
  decayedConfidence: number;
  /** Decay counts from here: the last own event or, with none, the one that it was inferred from. */
  clock?: number;
}

export interface Provenance {
  events: TrustEvent[];
  /** The concepts by which it was inferred, from the one that was shown. */
  via: string[];
}

interface State {
  proficiency: Proficiency;
  clock: number;
  history?: History;
  /** It came along this route, from the first `count` events of that history. */
  inference?: { route: Route; source: History; count: number };
  /** The failures elsewhere that have lowered it since it was last set. */
  setbacks: TrustEvent[];
}

export function chronologically(a: TrustEvent, b: TrustEvent): number {
  return a.at - b.at || a.sequence - b.sequence;
}

/** One person's trust, worked out by playing their events forward in time. */
export class Replay {
  private readonly states = new Map<string, State>();
  /** The latest first, so that the next to play is at the end. */
  private readonly unplayed: TrustEvent[];

  constructor(
    events: readonly TrustEvent[],
    private readonly graph: SignalGraph,
    private readonly model: TrustModel,
  ) {
    this.unplayed = events.toSorted((a, b) => chronologically(b, a));
  }

  /** Plays the events up to and including the instant. */
  playUntil(instant: number): this {
    return finish(this.playingSteps(instant));
  }

  *playingSteps(instant: number, beforeEach?: (event: TrustEvent) => void): Steps<this> {
    for (let next = this.unplayed.at(-1); next && next.at <= instant; next = this.unplayed.at(-1)) {
      beforeEach?.(next);
      this.play(next);
      this.unplayed.pop();
      yield STEPS.perEvent + STEPS.perRoute * this.graph.routesFrom(next.conceptId).length;
    }
    return this;
  }

  /** The concepts that an event or a signal has reached. */
  conceptIds(): string[] {
    return [...this.states.keys()];
  }

  /** The instant must not be before the last event that was played. */
  stateOf(conceptId: string, instant: number): TrustState {
    const state = this.states.get(conceptId);
    if (!state) return { ...UNTESTED, decayedConfidence: 0 };
    const { proficiency, clock, history } = state;
    const halfLife =
      HALF_LIFE_MS *
      HALF_LIFE_PER_MODALITY ** (history?.all.extra ?? 0) *
      (1 + HALF_LIFE_PER_DEPENDENT * this.graph.dependentCount(conceptId));
    const { level, confidence } = proficiency;
    return {
      level,
      confidence,
      clock,
      decayedConfidence: confidence * 0.5 ** ((instant - clock) / halfLife),
    };
  }

  /** That of the last event on the concept itself. */
  latestResultOf(conceptId: string): VerificationResult | undefined {
    return this.states.get(conceptId)?.history?.events.at(-1)?.result;
  }

  provenanceOf(conceptId: string): Provenance {
    const { history, inference, setbacks = [], proficiency } = this.states.get(conceptId) ?? {};
    const origin = history?.events ?? inference?.source.events.slice(0, inference.count) ?? [];
    return {
      events: [...new Set([...origin, ...setbacks])],
      via: inference && proficiency?.level === 'INFERRED' ? conceptsAlong(inference.route) : [],
    };
  }

  private play(event: TrustEvent): void {
    const { proficiency: before = UNTESTED, history = new History() } =
      this.states.get(event.conceptId) ?? {};
    history.add(event);
    const model = MODELS[this.model];
    const { level, confidence } = model.score(history, before);
    const proficiency = { level, confidence: Math.min(1, confidence) };
    this.states.set(event.conceptId, { proficiency, clock: event.at, history, setbacks: [] });

    const sent = model.signal(event.result, history, before, proficiency);
    for (const route of this.graph.routesFrom(event.conceptId)) {
      const signal = denoised(sent * route.factor);
      if (signal < LEAST_SIGNAL) break;
      if (event.result === 'FAILED') this.lower(route.toId, signal, event);
      else this.infer(route, signal, event, history);
    }
  }

  private infer(route: Route, signal: number, { at }: TrustEvent, source: History): void {
    const state = this.states.get(route.toId);
    if (state && (state.history ?? signal < state.proficiency.confidence)) return;
    this.states.set(route.toId, {
      proficiency: { level: 'INFERRED', confidence: Math.min(1, signal) },
      clock: at,
      inference: { route, source, count: source.events.length },
      setbacks: [],
    });
  }

  private lower(conceptId: string, signal: number, failure: TrustEvent): void {
    const state = this.states.get(conceptId);
    if (!state || state.proficiency.confidence === 0) return;
    const confidence = Math.max(0, denoised(state.proficiency.confidence - signal));
    const isInferred = state.proficiency.level === 'INFERRED';
    state.proficiency =
      isInferred && confidence === 0
        ? UNTESTED
        : { level: isInferred ? 'INFERRED' : 'CONTESTED', confidence };
    state.setbacks.push(failure);
  }
}
