package patch

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/stats"
	search "sweep/stats/patch"
)

func (r *run) answer() (a *answer.Answer, err error) {
	e, before, last := r.games.Experiment, r.checks[0], r.final()
	patch := last.patch
	if r.games.Unfinished() {
		a, patch = r.soFar(), r.opinion.Pick
	} else {
		a = r.begin(before, last)
		a.Findings = r.findings(before, last)
		if last.all.Proof == stats.Proved && !e.Game.NoWinners {
			a.Findings = append(a.Findings, overview.OnlyForTheseAgents)
		}
		a.Check.Add(last.all.Proof, "no patch is proved to meet every goal")
		a.Changes = r.brief.changes(patch)
		r.addCopies(a)
		r.advise(a, last)
	}
	a.Subtitle = fmt.Sprintf("%s: a search of %s, with a budget of %s, seed %d",
		e.Game.Name, words.Plural(len(r.brief.numbers), "number"), words.Plural(r.study.Budget, "game"), e.Seed)
	a.Subtitle += overview.FixedAgents(e)
	r.addPatch(a, patch)
	return a, r.warnOfFailures(a)
}

// final returns the check that is the answer: the last, unless its patch is not proved, and seems
// to do no better than no change. Luck alone may then have made it the search's pick.
func (r *run) final() *check {
	before, last := r.checks[0], r.checks[len(r.checks)-1]
	if last.all.Proof != stats.Proved && len(last.patch) > 0 && !last.improvesOn(before) {
		return before
	}
	return last
}

// begin starts the answer with what two checks show.
func (r *run) begin(before, last *check) (a *answer.Answer) {
	e := r.games.Experiment
	last.rows.Sequential = true
	last.rows.Effects = nil
	view := &roster.View{Experiment: e, Tournaments: last.tournaments, Before: before.tournaments, Keys: e.SettingKeys(), Judged: true}
	if e.Roster == nil {
		goals, columns, worst := last.all.Goals, view.GoalColumns(), last.all.Worst()
		a = overview.NewView(last.rows).Begin(r.games, answer.NewTable("goals", goals, columns...))
		a.Sections = []answer.Section{answer.List(answer.Listing{Heading: "The final check", Most: mostListed, File: roster.GoalsFile}, goals, columns...)}
		a.Cells.Chief = worst.Measure
		a.Cells.Feature(last.rows.Row(worst.Matchups[0].Cell))
	} else {
		a = view.Begin(r.games, last.rows)
	}
	if last.looksUnproved() {
		section := &a.Sections[len(a.Sections)-1]
		section.Notes = append(section.Notes, widerBounds)
	}
	a.Guarantee = answer.Guarantee{Confidence: e.Confidence, Together: true, Of: "the checks"}
	for _, g := range last.all.Goals {
		a.Goals = append(a.Goals, g.Goal+": "+g.Aim())
	}
	a.Goals = words.Distinct(a.Goals)
	a.Figures = r.figures(*view, before, last)
	return a
}

const widerBounds = "These bounds hold together, and so are wider than those that prove the goals."

// looksUnproved reports whether the goals are proved, though some of the bounds shown reach outside them.
func (c *check) looksUnproved() bool {
	reachesOut := func(r *roster.Result) bool { return !r.Shown.Proves(*r.Range) }
	return c.all.Proof == stats.Proved && slices.ContainsFunc(c.all.Goals, reachesOut)
}

// soFar starts the answer of a run that lacks games.
func (r *run) soFar() *answer.Answer {
	a := r.games.NewAnswer()
	a.Findings = []string{"The search has no patch to show yet."}
	if size := len(r.opinion.Pick); size > 0 {
		a.Findings = []string{fmt.Sprintf("The best patch so far has %s, and is not proved.", words.Plural(size, "change"))}
	}
	a.Warnings = []answer.Warning{{Text: "This run is unfinished, so nothing is proved. To finish it, run its command again into this folder:", Resume: true}}
	return a
}

func (r *run) findings(before, last *check) []string {
	size := words.Plural(len(last.patch), "change")
	state := "is undecided: " + r.describe(last.all.Worst())
	if last.all.Proof == stats.Disproved {
		state = r.misses(last)
	}
	var headline string
	switch {
	case len(last.patch) == 0 && last.all.Proof == stats.Proved:
		return []string{"No change is needed: the sheet is proved to meet every goal as it is."}
	case len(last.patch) == 0:
		return []string{fmt.Sprintf("The search found no change worth making, and the sheet %s.", state)}
	case last.all.Proof == stats.Proved && len(last.patch) <= 4:
		headline = fmt.Sprintf("A patch of %s is proved to meet every goal: %s.", size, r.brief.narrate(last.patch))
	case last.all.Proof == stats.Proved:
		headline = fmt.Sprintf("A patch of %s is proved to meet every goal.", size)
	default:
		headline = fmt.Sprintf("No patch is proved to meet every goal. The best that was played has %s, and %s.", size, state)
	}
	if before.all.Proof == stats.Disproved {
		return []string{headline, fmt.Sprintf("Without it, the sheet %s.", r.misses(before))}
	}
	return []string{headline, fmt.Sprintf("Without it, the sheet is undecided, and may need no change: %s.", r.describe(before.all.Worst()))}
}

// misses words a check that is disproved.
func (r *run) misses(c *check) string {
	switch missed, worst := c.missed(), r.describe(c.all.Worst()); missed {
	case 1:
		return "misses a goal: " + worst
	case len(c.all.Goals):
		return "misses every goal. In the worst, " + worst
	default:
		return fmt.Sprintf("misses at least %d of the %d goals. In the worst, %s", missed, len(c.all.Goals), worst)
	}
}

func (r *run) describe(worst *roster.Result) string {
	return fmt.Sprintf("%s is at %s, and should be %s", r.brief.title(worst), worst.Text(words.Scale.Full), worst.Aim())
}

// title names a goal: "fire v water", "fire against the field", or "turns, with map=open".
func (b *brief) title(g *roster.Result) string {
	e := b.experiment
	title, label := g.Goal, e.Label(g.Tournament.Cell)
	if e.Roster != nil {
		label = roster.Label(e.SettingKeys(), g.Tournament.Cell)
	}
	switch {
	case g.Subject == "":
	case g.Goal == e.MeasureName(g.Measure) && e.Roster == nil:
		title = g.AsGoal().Phrase(e)
	case g.Goal == e.MeasureName(g.Measure):
		title += " of " + g.Subject
	case g.Goal == "field":
		title = g.Subject + " against the field"
	default:
		title = g.Subject
	}
	if label != "" {
		title += " (" + label + ")"
	}
	return title
}

// narrate words a patch for a sentence.
func (b *brief) narrate(patch search.Patch) string {
	var changes []string
	for _, c := range patch {
		n := b.numbers[c.Number]
		changes = append(changes, fmt.Sprintf("%s from %v to %v", n.Key, n.Value, n.values[c.Step]))
	}
	return words.List(changes)
}

// spell writes a patch as --set takes its changes.
func (b *brief) spell(patch search.Patch) string {
	var changes []string
	for _, c := range patch {
		n := b.numbers[c.Number]
		changes = append(changes, fmt.Sprintf("%s=%v", n.Key, n.values[c.Step]))
	}
	return strings.Join(changes, "; ")
}

// addCopies adds each sheet's file with the answer's changes.
func (r *run) addCopies(a *answer.Answer) {
	if r.study.dir == "" {
		return
	}
	copies, err := sheet.Patch(r.study.dir, a.Experiment.Sheets.Sources(), a.Changes)
	if err := cmp.Or(err, r.games.Experiment.PlaysItsSheets()); err != nil {
		a.Warnf("There is no patched copy of the sheet: %v.", err)
		return
	}
	a.Copies = map[string][]byte{}
	for i, c := range copies {
		name := sheet.PatchedName(filepath.Base(c.File))
		if a.Copies[name] != nil { // from another folder
			name = fmt.Sprintf("%d-%s", i+1, name)
		}
		a.Copies[name] = c.Content
	}
}

func (r *run) advise(a *answer.Answer, last *check) {
	switch {
	case last.all.Proof == stats.Disproved:
		a.Warnf("A patch that was not played may still meet the goals. Allow more under vary or max_changes, widen the goals, or raise the budget (--games).")
	case last.all.Proof == stats.Open:
		a.Warnf("The goals stayed undecided. Raise the budget (--games), mend any crashes and forfeits, or widen the goals.")
		if more := 4 * r.study.Budget; more <= maxBudget {
			a.SuggestKeepingGames("Search and check further, keeping the games so far.", a.Study, "--games", strconv.FormatInt(more, 10))
		}
	case r.games.Experiment.PlaysItsSheets() != nil: // so --apply would be refused
	case len(last.patch) > 0 && a.Experiment.Unvouched:
		why := "Write the patch into the sheet, if that is still to do. Its --reuse says that the game reads only its own folder."
		a.Next = &answer.Step{Why: why, Command: r.games.Command("--apply", "--reuse")}
	case len(last.patch) > 0:
		a.Next = &answer.Step{Why: "Write the patch into the sheet, if that is still to do.", Command: r.games.Command("--apply")}
	}
}

func (r *run) warnOfFailures(a *answer.Answer) error {
	if r.failures == 0 {
		return nil
	}
	first := r.firstFailure
	w := answer.Warning{Text: fmt.Sprintf("The game failed at %s, which the search then avoided. "+
		"Mend it, or keep them out with min, max or locked. The first: %s.", words.Plural(r.failures, "setting"), strings.TrimSuffix(first.what, "."))}
	// A stopped run has not given the cell its number.
	if first.game > 0 && !a.Unfinished {
		cell, err := r.games.Invent(first.setting)
		if err != nil {
			return err
		}
		w.Text += " To see it:"
		w.Replay = &answer.Game{Cell: cell.Number, Number: first.game}
	}
	a.Warnings = append(a.Warnings, w)
	return nil
}
