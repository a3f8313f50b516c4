// The shapes of the engine's answers, and those that the scripts share. Only the type checker reads this file.

/**
 * @typedef {"human" | "computer"} Player
 * @typedef {"normal" | "misere"} Convention
 * @typedef {"digits" | "heap" | "list"} Board
 * @typedef {number | string} Value
 * @typedef {"P" | "N" | "D"} Outcome For the player to move.
 * @typedef {"left" | "right"} Side
 *
 * @typedef {{kind: "take", taken: number, left: number[]}} Take
 * @typedef {{kind: "lower", index: number, old: string, new: string}
 *   | {kind: "erase", index: number} | Take | {kind: "other"}} Action
 * @typedef {{board: Board, game: string, text: string}} Part
 * @typedef {{part: number, text: string, action: Action, to: string}} Move
 * @typedef {{picks: number[], gap?: number, twin?: number, course?: Course}} Way The elements to click, and what
 *   else says how the move is made.
 * @typedef {Move & {name: string, ways: Way[]}} Candidate
 * @typedef {Move & {by: Player, gap: number | null, was: Part, pieces: number}} Turn
 *
 * @typedef {"disc" | "ring" | "square" | "tile" | "domino" | "glyph"} Shape
 * @typedef {{name: string, shape: Shape | null, colour: string, glyph: string | null}} Piece
 * @typedef {[number, number]} Point
 * @typedef {{kind: "grid", rows: number[], columns: number[], isChequered: boolean}} Grid
 * @typedef {{kind: "strips", strips: {title: string, length: number}[]}} Strips
 * @typedef {{kind: "graph", style: "plain" | "directed" | "grounded", size: Point, ground: number | null,
 *   nodes: {name: string, at: Point}[], curves: {ends: number[], points: Point[]}[]}} Figure
 * @typedef {{turn: number, by: Player, isLatest: boolean, isPicked: boolean}} Mark
 * @typedef {{arrangement: Grid | Strips | Figure, elements: {name: string, piece: Piece}[],
 *   showsNames: boolean, placing: Piece | null, runs: boolean[], marks: (Mark | null)[]}} Diagram
 * @typedef {[number, Piece]} Change An element, and what a move would leave on it.
 *
 * @typedef {{spot: number, dart: number | null}} Corner
 * @typedef {{from: Corner, to: Corner, arc: Corner[] | null, islands: Corner[][], inside: number[], outside: number[],
 *   lives: number}} Course
 * @typedef {{lives: number[], lines: {course: Course, path: Point[], by: Player, isLatest: boolean}[]}} Paper
 * @typedef {{name: string, course: Course, move: number, path?: Point[]}} Line With the listed move that has its result.
 *
 * @typedef {object} Scene
 * @property {string | null} label
 * @property {string} game
 * @property {number | null} part
 * @property {string} text
 * @property {Board | "diagram" | "paper"} board
 * @property {Diagram | null} diagram
 * @property {Paper | null} paper
 * @property {string} prompt
 * @property {boolean} isFinished
 * @property {boolean} hasChanged
 * @property {boolean} showsLastMove
 *
 * @typedef {object} View
 * @property {string} saved
 * @property {string} title
 * @property {string[]} rules
 * @property {Convention} convention
 * @property {string} goal
 * @property {string} level
 * @property {Player} first
 * @property {Side} [side] The human’s, in a partizan game.
 * @property {string} seed
 * @property {string} start
 * @property {string} startGame
 * @property {string} startPosition
 * @property {string | null} startRules
 * @property {string} position
 * @property {Part[]} parts
 * @property {Scene[]} scenes
 * @property {Player} toMove
 * @property {Player | null} winner
 * @property {Candidate[]} moves
 * @property {Turn[]} turns
 * @property {boolean | null} isSure Whether the computer was sure of the move that it has just made.
 *
 * @typedef {object} Analysis
 * @property {{value: Value | null, suffixes: Value[]}[]} parts
 * @property {Value | null} value
 * @property {Outcome | null} outcome
 * @property {{outcome: string, temperature: string | null, mean: string | null}} [partizan] A loopy game has only an outcome.
 * @property {{value: Value, outcome: Outcome, isSlowWin?: boolean}[]} moves
 * @property {string | null} cutShort
 *
 * @typedef {{turn: number, lost: "win" | "draw", better: string, to: string}} Blunder
 * @typedef {{blunders: Blunder[], cutShort: string | null, unreviewed: number}} Review
 *
 * @typedef {object} Offer
 * @property {string} title
 * @property {string} name
 * @property {boolean} isFamily
 * @property {string | null} ruleText
 * @property {Board} board
 * @property {string} rules
 * @property {string} syntax
 * @property {string} example
 * @property {string[]} names
 * @property {string} game
 * @property {boolean} hasRandomStarts
 * @property {boolean} isPartizan
 * @property {Convention} convention
 *
 * @typedef {{games: Offer[], opening: string | null, maxDigits: number}} Catalog
 * @typedef {{start?: string, rules?: string, position?: string, digits?: number, convention?: string, level?: string, first?: string,
 *   seed?: string, side?: string}} Start
 * @typedef {{command: string} & Record<string, unknown>} Command
 *
 * @typedef {{part: number, picks: number[]}} Spot The digit, token or elements that have been clicked.
 * @typedef {{move: number, label: string, line?: Line}} Choice A move that can be made at the selected spot.
 * @typedef {{element: HTMLElement, update: () => void}} Widget
 * @typedef {{saved: string, stops: number[]}} Redo The match before any undo, and its length before each.
 * @typedef {object} Origin How a match came about.
 * @property {string | null} opening The position that the command line named at the time.
 * @property {boolean} wasDrawn Whether its start was drawn at random.
 * @property {boolean} hasEarlier Whether Back leads to another match.
 *
 * @typedef {{saved: string, isSure: boolean | null, undone: Redo | null, wantsAnalysis: boolean, origin: Origin}} Memory
 */

export {};
