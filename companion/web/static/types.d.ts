// The JSON that the server sends, by the Python module that makes it. Only what the page reads is here.

type Content = import("preact").ComponentChildren;
type Attributes<Tag extends keyof import("preact").JSX.IntrinsicElements> = import("preact").JSX.IntrinsicElements[Tag];
/** What the address says after a view's name, and the table's state. */
type ViewProps = { args: string[]; state: State };

// referee/formats/json_values.py
type Side = "light" | "dark";
type BySide<T> = Record<Side, T>;
type Dice = number[];
type Position = BySide<number[]> & { waiting: number[] };
type Spot = { side: Side; point: number };
type Move = { side: Side; source: number; target: number };
type Pixel = number[];

// web/words.py
/** One sentence, by language. */
type Sentence = Record<string, string>;

// web/state.py
type Seating = { light: string; homes_on_right: boolean };
type Ids = { gnubg: string; xgid: string };

interface Variant {
  name: string;
  start: Position;
  has_cube: boolean;
  has_gammons: boolean;
  can_be_advised: boolean;
  has_waiting_checkers: boolean;
  has_bonus: boolean;
  starter_rolls_again: boolean;
  fits_match_files: boolean;
  suits_engine: boolean;
  house_rules: string[];
}

interface Terms {
  variant: string | null;
  names: string[];
  length: number;
  money: boolean;
  crawford: boolean;
  jacoby: boolean;
  cubeless: boolean;
  beavers: boolean;
  raccoons: boolean;
  automatic_doubles: number;
  opening: string;
  own_dice: boolean;
  thrown_dice: boolean;
  opponent: string | null;
  box_plays: Side;
  coaching: string;
  both_agree: boolean;
  practice: boolean;
  record_only: boolean;
  clock: boolean;
  clock_delay: number;
  clock_reserve: number;
}

interface Game {
  id: number | null;
  variant: string;
  names: BySide<string>;
  score: BySide<number>;
  number: number;
  length: number;
  uses_cube: boolean;
  is_crawford: boolean;
  own_dice: boolean;
  thrown_dice: boolean;
  plays: number;
  phase: string;
  actor: Side;
  bonus: boolean;
  cube: number;
  cube_owner: Side | null;
  result: { winner: Side; points: number } | null;
  ending: string | null;
  lost_on_time: Side | null;
  is_decided: boolean;
  is_ruled: boolean;
  position_unknown: boolean;
  ends_series: boolean;
  opponent: string | null;
  box_side: Side | null;
  first_plays: Side;
  scores_penalties: boolean;
  last_entry: string;
  ids: Ids | null;
}

/** A game whose end can be scored. `win_values` has the points for each level of a win. */
type ScorableGame = Game & { win_values: number[] };

/** The last four keys are absent once the game is over. */
interface LiveGame extends ScorableGame {
  would_undo: { kind: string; words: Sentence } | null;
  would_redo: string | null;
  doubles_on_a_tie: boolean;
  next_roller: Side | null;
  resignation: { side: Side; level: number } | null;
  resignation_costs: BySide<number[]>;
}

interface Ruling {
  is_unfinished: boolean;
  sentence: Sentence;
  brief: Sentence;
  checkers: Spot[];
  put_back: Move[];
}

interface Guidance {
  is_box_turn: boolean;
  is_thinking: boolean;
  has_warned: boolean;
  has_no_move: boolean;
  cube: string | null;
  steps: string | null;
  moves: Move[];
}

type Clock = { reserves: BySide<number>; delay: number; turn: Side | null; running: Side | null };
type StartingPoint = { player: Side | null; dice: Dice | null; cube: number; cube_owner: Side | null; score: number[] | null };
type Demo = { film: string; step: string; is_waiting: boolean };

interface State {
  revision: number;
  situation: string;
  light: "off" | "green" | "amber" | "red";
  position: Position;
  player: Side | null;
  dice: Dice | null;
  game: LiveGame | null;
  given_up: ScorableGame[];
  last_play: { side: Side; notation: string; acceptance: string } | null;
  seen_play: string | null;
  seen: Position | null;
  clock: Clock | null;
  seating: Seating;
  objection: { position: Position; doubts: Spot[]; is_two_turns: boolean; ruling: Ruling | null } | null;
  guidance: Guidance | null;
  question: { side: Side; choices: { dice: Dice | null; notation: string; is_legal: boolean }[] } | null;
  irregularity: { kind: string; side: Side | null; sentence: Sentence } | null;
  lying_dice: Dice | null;
  sentence: Sentence;
  news: Sentence;
  language: string;
  volume: number;
  acts: string[];
  is_deciding: boolean;
  is_menu_open: boolean;
  faults: Record<string, Sentence>;
  advice: Sentence[];
  next: { terms: Terms; position: Position; names: BySide<string>; start: StartingPoint | null; is_given: boolean };
  demo: Demo | null;
  pips?: BySide<number>; // absent in a rated match
  record_only: boolean;
  break: { seconds_left: number } | null;
  // These two are only in the director's state.
  warnings?: { play: number; sentence: Sentence }[];
  rulings?: Ruled[];
}

// web/directing.py
interface Ruled {
  reason: string;
  score: BySide<number> | null;
  length: number | null;
  cube: number | null;
  owner: Side | null;
  reserve: BySide<number | null>;
}

// web/pictures.py
interface Reading {
  size: number[];
  outline: Pixel[] | null;
  corners_by_hand: boolean;
  dice_size: string | null;
  low_tilt: number | null;
  is_crosswise: boolean;
  is_stirred?: boolean;
  checkers: { centre: Pixel; radius: number; side: Side; is_involved: boolean }[];
}

// web/history.py
interface StoredGame extends Game {
  id: number;
  began: string;
  event: string;
  warnings: number;
  is_deleted: boolean;
  has_gaps: boolean;
}

interface Moment {
  kind: string;
  position: Position;
  cube: number;
  cube_owner: Side | null;
  ids: Ids | null;
  index?: number;
  side?: Side | null;
  dice?: Dice | null;
  text?: string | null;
  said?: Sentence;
  source?: string | null;
  acceptance?: string | null;
  fault?: string | null;
  ruling?: Ruling | null;
  ruled?: Ruled;
  steps?: Move[];
  notation?: string;
  video?: { file: string; t: number } | null;
  has_picture?: boolean;
  is_undone?: boolean;
}

type Story = StoredGame & { position: Position; moments: Moment[] };

// web/dice_ledger.py
interface DiceAccount {
  name: string;
  side: Side | null;
  source: string;
  rolls: number;
  faces: number[];
  expected_of_each: number;
  doubles: number;
  expected_doubles: number;
  chance: number | null;
  oddest: string;
  commonest: { dice: Dice; count: number };
}

// analysis/review/report.py
interface PlayerReview {
  name: string;
  pr: number | null;
  error_rate: number;
  decisions: number;
  errors: number;
  blunders: number;
  checker_loss: number;
  cube_loss: number;
  luck: number;
  cube_errors: Record<string, number>;
  is_box: boolean;
}

interface Decision {
  game: number;
  game_id: number;
  play: number;
  name: string;
  player: Side;
  loss: number;
  grade: string | null;
  before: Position;
  cube: number;
  cube_owner: Side | null;
}

type Stakes = { score: number[]; length: number; is_crawford: boolean };

interface PlayMistake extends Decision, Stakes {
  kind?: undefined;
  dice: Dice;
  played_steps: string;
  played_moves: Move[];
  better_steps: string;
  better_moves: Move[];
  choices: { steps: string; moves: Move[]; loss: number }[];
}

interface CubeMistake extends Decision, Stakes {
  kind: "missed-double" | "wrong-double" | "wrong-take" | "wrong-drop" | "wrong-beaver" | "missed-beaver";
  right: string;
  chances: { win: number; win_gammon: number; lose_gammon: number };
  equities: Record<string, number>;
}

type Blunder = (PlayMistake | CubeMistake) & { key: string; uses_cube: boolean };
type TimelinePoint = Decision & { action: string; chance: number; dice?: Dice; steps?: string; moves?: Move[] };

interface Review {
  length: number;
  uses_cube: boolean;
  helped: boolean;
  players: PlayerReview[];
  worst: PlayMistake[];
  cube_mistakes: CubeMistake[];
  rated_plays: number;
  engine: string;
  unrated: { plays: number; cube_actions: number };
  timeline: TimelinePoint[];
}

// web/reviews.py
type Job = { status: string; done?: number; is_queued?: boolean; sentence?: Sentence; may_retry?: boolean };
type ReviewedMatch = { id: number; began: string; helped: boolean; players: PlayerReview[] };
type Progress = Job & { matches: ReviewedMatch[]; players: string[]; unreviewed: number; is_complete: boolean };

// transcribe/review.py
interface LineOption {
  t: number;
  kind: string;
  player: Side;
  dice: Dice | null;
  before: Position | null;
  position: Position | null;
  steps: string;
  arrows: Move[];
  is_legal: boolean;
  fault: string | null;
  cube: number | null;
  points: number | null;
  is_first_reading: boolean;
}

interface Line {
  began: number;
  t: number;
  moment: string;
  game: number;
  names: BySide<string>;
  seating: Seating;
  sure: boolean;
  answered: boolean;
  options: LineOption[];
}

type MatchDetails = { names: string[]; length: number; score: number[]; is_crawford: boolean; event: string; date: string };

type Finished = { files: File[]; games: number[] };

/** With no video, it has only its `stage`, `variants` and `faults`. */
interface Upload {
  id: string;
  stage: "none" | "sending" | "looking" | "reading" | "waiting" | "deciding" | "checking" | "failed";
  parts: { name: string; size: number; mark: string; received: number }[];
  variants: string[];
  faults: Sentence[];
  is_game_on?: boolean;
  share?: number;
  seconds_left?: number | null;
  may_retry?: boolean;
}

interface Transcript {
  revision: number;
  title: string;
  answers: number;
  matches: number;
  variant: Variant;
  details: MatchDetails;
  lines: Line[];
  changed?: number | null;
}

// web/overlay/routes.py
interface Overlay {
  plays: { kind: string; side: Side; dice: Dice | null; notation: string | null }[];
  chances: (BySide<number> & { game: number; play: number; of_match: boolean }) | null;
  shows_chances: boolean;
  delay: number;
}

// hall/server.py
type HallNews = { is_whole: boolean; items: Record<string, unknown> };
type Hall = { title: string; is_director?: boolean; is_unsaved?: boolean };

interface HallTable {
  number: number;
  name: string;
  status: string;
  rank: number;
  level: "urgent" | "notable" | null;
  detail: Sentence | null;
  is_live: boolean;
  state: (Pick<State, "position" | "player" | "dice" | "clock"> & { game: Game; break: number | null }) | null;
  address?: string;
  lacks?: "warnings" | "results" | null;
}

interface HallResult {
  uid: string;
  table: string;
  began: string;
  names: string[];
  score: number[];
  length: number;
  status: "playing" | "finished" | "stopped";
  winner: number | null;
}
