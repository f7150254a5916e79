/** Reads the levels of an XSB, SOK or SLC text, or of source code. It rejects if there is none. */
export function parse(text: string, options?: ParseOptions | number): Promise<Listing[]>;

/** Replays moves, and tells whether and why a position is dead. */
export function check(xsb: string, options?: CheckOptions): Promise<Finding>;

/** Solves one level. Calls take turns, and the time of each counts from its own start. */
export function solve(xsb: string, options?: SolveOptions): Promise<Result>;

/** Judges a position: the verdict, the moves to go, the value of each step, and a hint. It takes turns with `solve`. */
export function analyze(xsb: string, options?: AnalyzeOptions): Promise<Analysis>;

/** Estimates how hard one level is for a person. It takes turns with `solve`. */
export function rate(xsb: string, options?: RateOptions): Promise<Estimate>;

/** Makes new levels, each with a shortest solution. It takes turns with `solve`. */
export function generate(options?: GenerateOptions): Promise<Creation[]>;

export type Grade = "easy" | "medium" | "hard" | "expert";
export type Goal = "any" | "pushes" | "moves" | "pushes-moves" | "moves-pushes";
export type Detector = "corner" | "dead-square" | "freeze" | "diagonal" | "matching" | "corral" | "pattern";
/** From 0, in the `xsb` that `parse` gives. */
export type Cell = [row: number, column: number];

export interface ParseOptions {
  /** What other symbols stand for, such as `X=wall B=box`. An error may propose one. */
  legend?: string;
}

export interface CommonOptions extends ParseOptions {
  /** Which level, from 1, if the text has several. */
  level?: number;
  /** `all` (the default), `none`, or detectors with commas between them. */
  deadlocks?: string;
  /** Ends the call, which rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface CheckOptions extends CommonOptions {
  /** In LURD letters of any case. Without them the start is judged. */
  moves?: string;
  /** Whether to search for a proof that the position is dead. */
  proof?: boolean;
  /** Seconds for the proof; 10 by default. */
  time?: number;
}

export interface SolveOptions extends CommonOptions {
  /** `any` solution by default, or one proved shortest. A pair breaks ties by its second count. */
  goal?: Goal;
  /** `auto` by default; the others are textbook searches over single moves. */
  search?: "auto" | "classic" | "depth-first" | "greedy" | "astar" | "ida-star";
  /** For `greedy`, `astar` and `ida-star`; `matching` by default. */
  heuristic?: "zero" | "manhattan" | "nearest" | "matching" | "in-order";
  /** The text of drawn rules to prune with. Unless all are sound, nothing is claimed proved. */
  rules?: string;
  /** Seconds; 60 by default. */
  time?: number;
  /** Megabytes, up to 2,048; 1,024 by default. */
  memory?: number;
  /** The most threads to use. The package uses one. */
  threads?: number;
  /**
   * Further seconds for shortening the solution; 0 gives the first one found. By default it takes
   * about as much work as the search did.
   */
  optimize?: number;
  /** What `optimize` shortens first under the goal `any`; `pushes` by default. */
  prefer?: "pushes" | "moves" | "trips";
  /** Whether the result has an `itinerary`. */
  trips?: boolean;
  /** Hears the result so far, about ten times a second. */
  onProgress?: (progress: Progress) => void;
}

export interface AnalyzeOptions extends Omit<CommonOptions, "deadlocks">, Pick<SolveOptions, "memory" | "threads"> {
  /** The game so far. The answer is about the position after it, and reviews it. */
  moves?: string;
  /** The `solution` of the last answer, whole or what is left of it. Hints then keep to it. */
  plan?: string | null;
  /** Seconds. Without it, a large level gets up to 60 for its verdict and about 1 for the rest. */
  time?: number;
}

export type RateOptions = Pick<SolveOptions, "level" | "signal" | "time" | "memory" | "threads">;

export interface GenerateOptions extends Pick<SolveOptions, "signal" | "threads"> {
  /** The most columns and rows, outer walls included; `10x10` by default. */
  size?: string;
  /** Up to 8; 4 by default. */
  boxes?: number;
  /** `medium` by default. Where the size and the boxes do not allow it, a level is the nearest found. */
  difficulty?: Grade;
  /** How many levels; 1 by default. */
  count?: number;
  /** With the same options it gives the same levels as the command; a new one by default. */
  seed?: string | number;
  /** Hears how many levels are made, about ten times a second. */
  onProgress?: (progress: { made: number; count: number }) => void;
}

export type Listing = { level: number; title: string | null } & (
  | {
      author: string | null;
      width: number;
      height: number;
      boxes: number;
      /** The board in the standard characters. */
      xsb: string;
      /** Those saved in the text, unchecked. */
      solutions: string[];
      /** What was left out in reading it, such as box weights. */
      note?: string;
      error?: undefined;
    }
  | { error: string; xsb?: undefined }
);

export interface Finding {
  level: number;
  legal: boolean;
  solved: boolean;
  /** The moves, with exactly the pushes in upper case. */
  solution: string | null;
  moves: number | null;
  pushes: number | null;
  /** Why the level or the moves are invalid. */
  error: string | null;
  /** Null does not mean solvable. */
  deadlock: Deadlock | null;
  /** Present if it was asked for, and null if none was found. */
  proof?: ProofStep[] | null;
  /** Present along with `proof`, and null unless the position is dead. */
  account?: Account | null;
}

export interface Deadlock {
  /** `search` if no detector sees it. */
  kind: Detector | "search";
  /** How many moves had been made. */
  at_move: number;
  /** The guilty ones. */
  boxes: Cell[];
  /** A sentence for a beginner. */
  why: string;
}

/** The cases that follow a deadlock's sentence when it is told. */
export interface Account {
  /** A goal that the guilty boxes shut off, and that the argument needs to be empty. */
  empty_goal: Cell | null;
  /** At most 12. Each is followed by those that go on from it. */
  cases: TripCase[];
  /** Whether they are the whole argument, and not only the best tries. */
  complete: boolean;
  /** The time to watch it. */
  seconds: number;
}

/** Everything that can be tried with a box, or with a few that fare alike. */
export interface TripCase {
  /** How many cases lead up to it. */
  depth: number;
  name: string;
  /** The boxes that matter as it begins. */
  boxes: Cell[];
  player: Cell;
  /** The boxes whose pushes it is about. */
  movers: Cell[];
  /** Where its trips lead without getting a box stuck. */
  stops: Cell[];
  /** An example. */
  pushes: { box: Cell; push: "L" | "U" | "R" | "D" }[];
  /** The boxes at fault after the example. */
  at_fault: Cell[];
  why: string;
}

/** A few boxes that are dead, by a rule or because each of their pushes leads to another step. */
export interface ProofStep {
  boxes: Cell[];
  player: Cell;
  rule: Detector | null;
  cases: { box: Cell; push: "L" | "U" | "R" | "D"; step: number }[];
  empty_goal: Cell | null;
  why: string;
}

export interface Result {
  level: number;
  title: string | null;
  /** `unsolvable` is a proof; `exhausted` means that only incomplete searches ran out. */
  status: "solved" | "unsolvable" | "time" | "memory" | "exhausted" | "invalid";
  /** The best found, in LURD letters with the pushes in upper case. */
  solution: string | null;
  moves: number | null;
  pushes: number | null;
  /** Runs of pushes of one box. */
  trips: number | null;
  /** The goal that was proved. */
  optimal: Goal | null;
  /** No solution is shorter: in moves under a textbook search or a goal that puts them first, else in pushes. */
  lower_bound: number | null;
  expanded: number;
  generated: number;
  duplicated: number;
  /** Positions dropped, by detector and by the drawn rules. An invalid level has no counts. */
  pruned: Partial<Record<Detector | "rules", number>>;
  seconds: number;
  /** Why the level is invalid. */
  error: string | null;
  /** The trips of the solution. It is present under the option `trips`. */
  itinerary?: Trip[];
}

/** A run of pushes of one box. */
export interface Trip {
  box: Cell;
  to: Cell;
  /** Every cell that the box stands on, in order. */
  route: Cell[];
  /** The walk to the box, and its pushes. */
  moves: string;
  /** A sentence that says what the trip is for. */
  why: string;
}

export interface Progress extends Omit<Result, "status"> {
  status: "running";
}

export interface Value {
  /** `solvable` and `dead` are proved. */
  verdict: "solvable" | "dead" | "unknown";
  /** The moves to go, if proved. */
  fewest_moves: number | null;
}

/** One stage of a hint. */
export interface Stage {
  kind: "winnable" | "idea" | "box" | "route" | "go-back";
  text: string;
  /** The boxes and goals that it is about. */
  squares: Cell[];
  /** The floor that is shut off, or the goals that must wait. */
  area: Cell[];
  /** Under "route": the box's squares, and the player's moves. */
  route: Cell[];
  moves: string | null;
  /** Under "go-back": the most moves of the game after which it is proved solvable. */
  back_to: number | null;
}

/** A trip that lost moves or the game. Where it is not exact, it may be several. */
export interface Moment {
  /** The moves made before it, and after it. */
  start: number;
  end: number;
  /** The moves that it wasted, or null if it lost the game. */
  lost: number | null;
  /** If false, it lost at least that many, or lost the game in one of its trips. */
  is_exact: boolean;
  /** What it cost, and what was better. */
  text: string;
  advice: string;
  played: Trip | null;
  better: Trip | null;
  /** A solution from its start that avoids the loss. */
  solution: string;
}

export interface Analysis extends Value {
  level: number;
  title: string | null;
  /** The best moves known from here. */
  solution: string | null;
  /** The value after each step, or null if it is blocked. */
  steps: Record<"l" | "u" | "r" | "d", Value | null>;
  /** The first trip of the solution. */
  hint: Trip | null;
  /** The hint in stages, or in a dead position how far to go back. */
  stages: Stage[];
  /** With `moves`: where moves were wasted, counted from 1. `lost` is null for the move that lost the game. */
  review: { at_move: number; lost: number | null }[] | null;
  /** If false, only the losses that are proved are listed. */
  review_complete: boolean | null;
  /** With `moves`: the trips that lost something, in order. */
  moments: Moment[] | null;
  seconds: number;
  /** Why the level, the moves or the plan are invalid. */
  error: string | null;
}

export interface Estimate extends Omit<Result, "lower_bound" | "expanded" | "generated" | "duplicated" | "pruned" | "itinerary"> {
  /** In points, if there is a solution. */
  difficulty: number | null;
  grade: Grade | null;
}

export interface Creation {
  level: number;
  seed: string;
  xsb: string;
  /** It is proved to have the fewest moves. */
  solution: string;
  moves: number;
  pushes: number;
  trips: number;
  /** In points, as `rate` gives them. */
  difficulty: number;
  grade: Grade;
}
