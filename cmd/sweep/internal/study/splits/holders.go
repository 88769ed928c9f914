package splits

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
	"sweep/stats"
)

// This file pools the facts that are named SIDE.FACT over all sides and cells, so that a card has
// one row. Its lift is measured within each side of each cell, so it gets no credit for its
// deck, its rival or its seat.

// HoldersFile is the name of their table.
const HoldersFile = "holders.csv"

// holders has a row for each value of such facts.
type holders struct {
	all []*holding // the highest lift first
	// chances counts the games in which a side could have had a value, and untold those that
	// told nothing. Crowded has the facts with too many values in some cell. All are by fact.
	chances, untold map[string]int64
	crowded         map[string]bool
}

// A holding is one value of one fact, whoever had it.
type holding struct {
	fact, value string
	dealt       bool
	games       int64   // counted once for each side that had it
	points      float64 // its holders' scores, added up
	lift        stats.Interval
	hasLift     bool
	// strata has the lifts that rest on the same deals, by seed.
	strata map[uint64][]stats.PooledLift
}

// holderOf splits a fact's name into a side and the rest. The side is −1 if there is none.
func (s *Splits) holderOf(fact *sim.Fact) (side int, name string) {
	sideName, name, _ := strings.Cut(fact.Name, ".")
	if name == "" || !s.e.Contest() {
		return -1, ""
	}
	return s.e.Game.SideIndex(sideName), name
}

// poolHolders returns nil if no such fact has a value. The chance that any of its bounds
// miss is at most alpha.
func (s *Splits) poolHolders(alpha float64) *holders {
	h := &holders{chances: map[string]int64{}, untold: map[string]int64{}, crowded: map[string]bool{}}
	byName := map[[2]string]*holding{}
	for index, cell := range s.cells {
		for i, told := range cell.facts() {
			declared := &s.e.Game.Facts[i]
			side, fact := s.holderOf(declared)
			if side < 0 || s.e.Agent(&s.e.Cells[index], side).Empty() {
				continue
			}
			h.chances[fact] += cell.Story.Games.Count()
			h.untold[fact] += cell.Untold
			h.crowded[fact] = h.crowded[fact] || told.TooMany
			seed := s.e.Scenario(&s.e.Cells[index]).Seed
			for value, results := range told.Values {
				name := [2]string{fact, value}
				if byName[name] == nil {
					byName[name] = &holding{fact: fact, value: value, dealt: declared.Dealt, strata: map[uint64][]stats.PooledLift{}}
				}
				byName[name].add(seed, s.scores(side, results, nil), s.holderLift(index, side, i, value))
			}
		}
	}
	if len(byName) == 0 {
		return nil
	}
	for _, held := range byName {
		held.bound(h.untold[held.fact], s.e.Deals.Most, alpha/float64(len(byName)))
		h.all = append(h.all, held)
	}
	h.addUnseen(s.sheetRows())
	slices.SortFunc(h.all, func(a, b *holding) int {
		return cmp.Or(cmp.Compare(b.lift.Value, a.lift.Value), cmp.Compare(a.fact, b.fact), cmp.Compare(a.value, b.value))
	})
	return h
}

// holderLift measures a value for the side that had it, in one cell.
func (s *Splits) holderLift(index, side, fact int, value string) (lift stats.PooledLift) {
	cell := s.cells[index]
	switch {
	case side < len(cell.SameHolder) && fact < len(cell.SameHolder[side]):
		lift = cell.SameHolder[side][fact][value]
	case fact >= len(cell.SameAgents), s.e.Rivals(&s.e.Cells[index]) > 2:
		results := cell.Story.Facts[fact].Values[value]
		lift.Add(s.scores(side, results, nil), s.scores(side, cell.Story.Games, results))
	case s.teams.Of(side) == s.teams.Of(s.e.Side):
		lift = cell.SameAgents[fact][value]
	default: // its gain is the reported side's loss
		lift = cell.SameAgents[fact][value]
		lift.Sum = -lift.Sum
	}
	return lift
}

func (h *holding) add(seed uint64, scores stats.Sample, lift stats.PooledLift) {
	h.games += scores.N
	h.points += float64(scores.N) * scores.Mean
	if lift.Weight > 0 {
		h.strata[seed] = append(h.strata[seed], lift)
	}
}

func (h *holding) bound(untold, perDeal int64, alpha float64) {
	var groups [][]stats.PooledLift
	for _, seed := range slices.Sorted(maps.Keys(h.strata)) { // in order, so that rounding is always the same
		groups = append(groups, h.strata[seed])
	}
	h.hasLift = groups != nil
	if h.hasLift {
		h.lift = stats.JoinLifts(groups).PerDeal(float64(perDeal)).Bound(untold, alpha)
	}
}

// sheetRows returns the names of each sheet's rows, less those whose owner does not play.
func (s *Splits) sheetRows() (lists [][]string) {
	for _, sheet := range s.e.Sheets {
		var names []string
		for _, row := range sheet.Rows {
			if row.Owner == "" || s.e.Roster == nil || words.Find(s.e.Roster.Names, row.Owner) >= 0 {
				names = append(names, row.Name)
			}
		}
		lists = append(lists, names)
	}
	return lists
}

// addUnseen gives each fact the values that it never had, from any list that has all of those
// that it did: one of these, or another fact's, as the cards drawn have the cards played.
func (h *holders) addUnseen(lists [][]string) {
	seen := map[string][]string{}
	for _, held := range h.all {
		seen[held.fact] = append(seen[held.fact], held.value)
	}
	lists = slices.AppendSeq(lists, maps.Values(seen))
	for fact, values := range seen {
		var unseen []string
		for _, list := range lists {
			if !h.crowded[fact] && len(without(values, list)) == 0 {
				unseen = append(unseen, without(list, values)...)
			}
		}
		for _, value := range words.Distinct(unseen) {
			h.all = append(h.all, &holding{fact: fact, value: value})
		}
	}
}

func without(values, others []string) []string {
	return study.Filter(values, func(value string) bool { return !slices.Contains(others, value) })
}

func (h *holding) name() string { return h.fact + " = " + h.value }

// proved returns the values whose lift is proved to meet a claim, the largest first. Those that
// were dealt lead, since no agent chose them and no lead brought them about.
func (h *holders) proved(claim stats.Claim) []*holding {
	proved := study.Filter(h.all, func(held *holding) bool { return held.hasLift && held.lift.Proves(claim) })
	slices.SortStableFunc(proved, func(a, b *holding) int { return cmp.Compare(math.Abs(b.lift.Value), math.Abs(a.lift.Value)) })
	dealt := study.Filter(proved, func(held *holding) bool { return held.dealt })
	return words.Distinct(slices.Concat(dealt, proved))
}

// findings names the values that go with a higher score, with a lower one, and with no game.
func (h *holders) findings() (findings []string) {
	for i, held := range [][]*holding{h.proved(stats.Above(0)), h.proved(stats.Below(0))} {
		if held == nil {
			continue
		}
		direction := [...]string{"more", "less"}[i]
		sentence := fmt.Sprintf("A side with %s scores %s %s than it does without.", held[0].name(), words.Rates.Gap(held[0].lift), direction)
		if others := study.Filter(held, func(other *holding) bool { return other.value != held[0].value }); others != nil {
			sentence += fmt.Sprintf(" It also scores %s with %s.", direction, nameSome(others))
		}
		findings = append(findings, sentence)
	}
	if findings == nil {
		findings = []string{"No value is proved to go with a higher or lower score for the side that has it."}
	}
	if unseen := study.Filter(h.all, func(held *holding) bool { return held.games == 0 }); unseen != nil {
		findings = append(findings, "No finished game had "+nameSome(unseen)+".")
	}
	return findings
}

// nameSome names each value once, under its first fact.
func nameSome(all []*holding) string {
	const most = 5
	var values, names []string
	fact := "" // of the one before, which is not said again
	for _, held := range all {
		if slices.Contains(values, held.value) {
			continue
		}
		values = append(values, held.value)
		if held.fact == fact {
			names = append(names, held.value)
		} else {
			names = append(names, held.name())
		}
		fact = held.fact
	}
	if more := len(names) - most; more > 0 {
		names = append(names[:most], words.Count(more)+" more")
	}
	return words.List(names)
}

func (h *holders) columns() []answer.Column[*holding] {
	share := answer.FigureColumn("share", func(held *holding) (float64, bool) {
		return float64(held.games) / float64(h.chances[held.fact]), true
	})
	score := answer.FigureColumn("score", func(held *holding) (float64, bool) { return held.points / float64(held.games), held.games > 0 })
	link := func(held *holding) answer.Link { return answer.Link{Names: []string{held.name(), held.value}} }
	return slices.Concat(
		[]answer.Column[*holding]{
			answer.TextColumn("fact", func(held *holding) string { return held.fact }),
			answer.TextColumn("value", func(held *holding) string { return held.value }).Linked(link),
			shownAsRate(share), shownAsRate(score),
			{Heading: words.Rates.Heading("lift"), Text: func(held *holding) string { return words.Rates.Difference(held.lift) }},
		},
		answer.BoundsColumns("lift", func(held *holding) (stats.Interval, bool) { return held.lift, held.hasLift }),
	)
}

func shownAsRate(c answer.Column[*holding]) answer.Column[*holding] {
	c.Heading = c.Name
	c.Text = func(held *holding) string {
		rate, _ := c.Value(held).Number()
		return words.Rates.Rough(rate)
	}
	return c
}

// extremes returns up to so many values that have a lift, from both ends, and a sentence if that is not all.
func (h *holders) extremes(most int) (shown []*holding, omitted string) {
	shown = study.Filter(h.all, func(held *holding) bool { return held.hasLift })
	if len(shown) <= most {
		return shown, ""
	}
	omitted = fmt.Sprintf("Shows the %d highest and lowest of %s; %s has all.", most, words.Plural(len(shown), "lift"), HoldersFile)
	return slices.Delete(shown, most/2, len(shown)-(most-most/2)), omitted
}

// section lists the highest and the lowest lifts.
func (h *holders) section(most int) answer.Section {
	shown, omitted := h.extremes(most)
	listing := answer.Listing{Heading: "By holder"}
	if omitted != "" {
		listing.Notes = []string{omitted}
	}
	return answer.List(listing, shown, h.columns()...)
}

// owners returns the owner of each row of the sheets that has just one, by the row's name.
func (s *Splits) owners() map[string]string {
	owners := map[string]string{}
	for _, sheet := range s.e.Sheets {
		for _, row := range sheet.Rows {
			if owner, seen := owners[row.Name]; seen && owner != row.Owner {
				row.Owner = ""
			}
			owners[row.Name] = row.Owner
		}
	}
	return owners
}

// figures draws them, each with its owner if it has one.
func (h *holders) figures(g answer.Guarantee, owners map[string]string) []answer.Figure {
	const mostCards = 30
	shown, omitted := h.extremes(mostCards)
	var rows []answer.ForestRow
	for _, held := range shown {
		remark := words.Rates.Difference(held.lift)
		if owner := owners[held.value]; !strings.Contains(held.value, owner) {
			remark += ", " + owner
		}
		rows = append(rows, answer.ForestRow{From: held.name(), Interval: held.lift, Verdict: held.lift.Difference(0), Remark: remark})
	}
	if rows == nil {
		return nil
	}
	return []answer.Figure{{
		Name: "holders", Title: "How much more a side scores with each value than without", Omitted: omitted, Alt: h.findings()[0],
		Details: []string{g.String()},
		Data: &answer.Forest{
			Scale: words.Rates, Axis: "score with it, less without, in points", Legend: "with it, a side's score is",
			Panels: []answer.ForestPanel{{Rows: rows}},
		},
	}}
}
