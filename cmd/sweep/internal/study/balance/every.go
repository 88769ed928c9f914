package balance

import (
	"fmt"
	"strconv"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
)

// mostWorstCases bounds the page's table of every setting.
const mostWorstCases = 2000

// worstCases lists every setting with its worst cell, whatever its verdict. It returns
// nothing unless settings are judged across some keys.
func (v *view) worstCases() []answer.Section {
	if v.b.Across == nil {
		return nil
	}
	g := &answer.Grid{Header: []string{"setting", "worst case", "cell", "games"}, Text: 2, CellNumbers: true, Remarks: true}
	for _, subject := range v.subjects {
		g.Header = append(g.Header, v.heading(subject))
	}
	g.Header = append(g.Header, "verdict")
	for _, s := range v.b.Settings[:min(mostWorstCases, len(v.b.Settings))] {
		row := s.Worst
		entries := []string{settingName(s), v.acrossValues(row), strconv.Itoa(row.Cell.Number), words.Count(row.Games)}
		for _, subject := range v.subjects {
			entries = append(entries, v.estimate(row.Index, subject).Text(subject.Measure.Scale(), words.Scale.Full))
		}
		g.Rows = append(g.Rows, append(entries, words.Verdict(s.Verdict)))
	}
	section := answer.Section{Heading: "Every setting, with its worst case", Grid: g,
		Notes: []string{"A setting stops once it is ruled out, so its worst case is the worst of the games played by then."}}
	if more := len(v.b.Settings) - len(g.Rows); more > 0 {
		section.Notes = append(section.Notes, fmt.Sprintf("And %s more, in balance.csv.", words.Count(more)))
	}
	return []answer.Section{section}
}
