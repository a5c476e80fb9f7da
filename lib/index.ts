// The library's interface. docs/library.md describes it, and everything else under lib/ may change freely.

export type { Day, Moment } from "./base/days.ts";
export { EloAuditError, UnusableError } from "./base/errors.ts";
export { VERSION } from "./base/package.ts";

// Rating mathematics
export * from "./ratings/binomial.ts";
export * from "./ratings/elo.ts";
export * from "./ratings/expectation.ts";
export * from "./ratings/fide.ts";
export { clearOfNoise, type Gap, gapBetween, type Rated } from "./ratings/gap.ts";
export * from "./ratings/glicko.ts";
export * from "./ratings/match.ts";
export type { Game, RatingChange } from "./ratings/period.ts";
export { type RankRange, type RankRule, rankRanges } from "./ratings/rank-range.ts";
export * from "./ratings/score.ts";
export { type Outcomes, splitByTies } from "./ratings/ties.ts";
export * from "./ratings/trueskill.ts";
export * from "./ratings/us-chess.ts";
export type { Step, Worked } from "./ratings/working.ts";

// Readings
export { loadProfiles } from "./profiles/load.ts";
export type { ColumnNames, Profile } from "./profiles/profile.ts";
export type { Origin, Part, Reading } from "./snapshots/reading.ts";
export { Store } from "./snapshots/store.ts";
export { readArchive } from "./capture/archive.ts";
export { importFile } from "./capture/import-file.ts";
export { importGit } from "./capture/import-git.ts";
export type { NetworkOptions } from "./capture/options.ts";
export { type Outcome, type ReadOptions, readAddresses } from "./capture/read.ts";

// Pages
export type { Board, Row } from "./boards/board.ts";
export { extractBoards } from "./boards/boards.ts";
export { type FindOptions, findClaims } from "./claims/find.ts";
export type { FoundClaim } from "./claims/found.ts";
export type { Page } from "./text/page.ts";
export type { PageText } from "./text/page.ts";
export { pickBoard } from "./boards/pick-board.ts";
export { extractText } from "./text/text.ts";
export { type Diagnostics, type Fit, fitRecords, fitVotes } from "./votes/fit.ts";
export type { FitOptions } from "./votes/options.ts";
export { pageOfFile, pageOfReading } from "./workspace/refs.ts";

// Comparisons and verdicts
export { type BoardDiff, diffBoards } from "./compare/diff-boards.ts";
export { diffTexts, type TextDiff } from "./compare/diff-texts.ts";
export type { Check, Verdict } from "./checks/verdict.ts";

// What the commands do
export {
  type BuildOptions,
  type BuildResult,
  type BuiltAudit,
  type BuiltClaim,
  buildAudits,
} from "./workspace/build.ts";
export { type Calculation, calculate } from "./workspace/calculate.ts";
export { type Diff, type DiffOptions, diff } from "./workspace/diff.ts";
export { type BoardInput, type Draft, type DraftOptions, draftAudit } from "./workspace/draft/draft.ts";
export { fitRef } from "./workspace/fit.ts";
export { history, readings } from "./workspace/history.ts";
export { type RunOptions, runAudits } from "./workspace/run.ts";
export { type BranchOptions, publishBranch } from "./publish/branch.ts";
export { type Preview, preview } from "./publish/preview.ts";
export { type Published, publishSite, type SiteOptions } from "./publish/publish.ts";
export { type Verification, verify } from "./publish/verify.ts";
