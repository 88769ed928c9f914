package testkit

// OverviewSentences has a pattern for each warning that package overview can add to any
// study's answer. Give it to [CheckSentences] as the shared ones. Their true and false cases
// are in that package's tests.
var OverviewSentences = []string{
	`^This run is unfinished, `,
	`^Code that has since changed played games in `,
	`^A bot forfeited `,
	`^[\d,]+ of [\d,]+ games? crashed `,
	`^No side ever won alone, `,
	` changed no game, as far as the totals show`,
}
