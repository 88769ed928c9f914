package text

import (
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
)

func onTerminal(t *testing.T, terminal Terminal, a *answer.Answer) string {
	t.Helper()
	var out strings.Builder
	if err := terminal.Write(&out, a); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func inMarkdown(t *testing.T, a *answer.Answer) string {
	t.Helper()
	var out strings.Builder
	if err := WriteMarkdown(&out, a); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func example() *answer.Answer {
	ranking := answer.Section{Heading: "Ranking", Notes: []string{"With 95% intervals."}, Grid: &answer.Grid{
		Header: []string{"agent", "score", "verdict"}, Text: 1, Remarks: true,
		Rows: [][]string{{"盾盾盾", "9%", "worse"}, {"ace", "100.0%", ""}},
	}}
	return &answer.Answer{
		Title: "Trial", Subtitle: "2 cells", Findings: []string{"Ace wins."},
		Warnings: []answer.Warning{{Text: "A bot forfeited:", Replay: &answer.Game{Cell: 2, Number: 7}}},
		Brief:    []answer.Part{answer.Plain(ranking)}, Sections: []answer.Section{ranking},
		Appendix: func() []answer.Section { return []answer.Section{{Heading: "All cells", Notes: []string{"None."}}} },
	}
}

func TestTerminalAlignsColumnsAndEndsWithTheFindings(t *testing.T) {
	same(t, onTerminal(t, Terminal{Width: 80}, example()), `Trial
2 cells

Ranking
  agent    score  verdict
  盾盾盾      9%  worse
  ace     100.0%
With 95% intervals.

Ace wins.
`)
}

func TestOnlyHeadingsAreBold(t *testing.T) {
	want := strings.NewReplacer("Trial", "\x1b[1mTrial\x1b[0m", "Ranking", "\x1b[1mRanking\x1b[0m").Replace(onTerminal(t, Terminal{Width: 80}, example()))
	same(t, onTerminal(t, Terminal{Width: 80, Bold: true}, example()), want)
}

func TestAPartGetsTheFirstLayoutThatFits(t *testing.T) {
	layout := func(name string, width int) []answer.Section {
		grid := &answer.Grid{Header: []string{strings.Repeat("x", width-len(indent))}}
		return []answer.Section{{Heading: name}, {Grid: grid}}
	}
	a := &answer.Answer{Brief: []answer.Part{{Layouts: [][]answer.Section{layout("wide", 40), layout("middle", 30), layout("narrow", 20)}}}}
	for width, want := range map[int]string{200: "wide", 40: "wide", 39: "middle", 30: "middle", 29: "narrow", 5: "narrow"} {
		got, _, _ := strings.Cut(onTerminal(t, Terminal{Width: width}, a), "\n")
		if got != want {
			t.Errorf("at a width of %d the layout is %q, want %q", width, got, want)
		}
	}
}

func wideGrid() *answer.Answer {
	return &answer.Answer{Brief: []answer.Part{answer.Plain(answer.Section{Grid: &answer.Grid{
		Header: []string{"agent", "red win rate", "turns", "verdict"}, Text: 1, Remarks: true,
		Rows: [][]string{{"tuned(memory=1,flank=2)", "9.5% ±1.0", "1,200", "worse than all of the others"}, {"盾盾盾", "50.0% ±2.0", "7", ""}},
	}})}}
}

func TestAWideTableWrapsItsTextAndThenSplits(t *testing.T) {
	same(t, onTerminal(t, Terminal{Width: 60}, wideGrid()), `  agent              red win rate  turns  verdict
  tuned(memory=1,       9.5% ±1.0  1,200  worse than all of
  flank=2)                                the others
  盾盾盾               50.0% ±2.0      7
`)
	same(t, onTerminal(t, Terminal{Width: 42}, wideGrid()), `  agent                red win rate  turns
  tuned(memory=1,         9.5% ±1.0  1,200
  flank=2)
  盾盾盾                 50.0% ±2.0      7

  agent                verdict
  tuned(memory=1,      worse than all of
  flank=2)             the others
  盾盾盾
`)
}

func TestAnEntryIsNotFoldedWithinANumber(t *testing.T) {
	same(t, strings.Join(fold("in about 2,000 deals", 12), "|"), "in about|2,000 deals")
}

func TestNoLineOfATableIsTooWide(t *testing.T) {
	for width := 8; width < 90; width++ {
		out := onTerminal(t, Terminal{Width: width}, wideGrid())
		for line := range strings.SplitSeq(out, "\n") {
			if narrow.StringWidth(line) > width {
				t.Errorf("at a width of %d there is the line %q", width, line)
			}
		}
		if strings.Count(out, "0") != 6 {
			t.Errorf("at a width of %d, digits are lost or repeated:\n%s", width, out)
		}
	}
}

func TestSentencesWrapAtWords(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "",
		"one two three":           "one two|  three",
		"12345 7890":              "12345 7890",
		"12345 78901":             "12345|  78901",
		"a unbreakablylong b":     "a|  unbreakablylong|  b",
		"盾盾盾 盾盾":                  "盾盾盾|  盾盾",
		"  lines\nand\ttabs go  ": "lines and|  tabs go",
	} {
		if got := strings.Join(wrap(text, 10), "|"); got != want {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
}

func TestMarkdownHasFindingsWarningsTablesAndTheAppendix(t *testing.T) {
	same(t, inMarkdown(t, example()), `# Trial

2 cells

- Ace wins.
- **Warning:** A bot forfeited: sweep replay . --cell 2 --game 7

## Ranking

| agent | score | verdict |
|:--|--:|:--|
| 盾盾盾 | 9% | worse |
| ace | 100.0% |  |

With 95% intervals.

## All cells

None.
`)
}

func TestMarkdownEscapes(t *testing.T) {
	for text, want := range map[string]string{
		"win_rate is 50.1% (a-b)": "win_rate is 50.1% (a-b)",
		"_a_ b__c":                `\_a\_ b\_\_c`,
		"*a* `b` ~c~ $d$ \\":      "\\*a\\* \\`b\\` \\~c\\~ \\$d\\$ \\\\",
		"![a](b) | c":             `!\[a\](b) \| c`,
		"<b>&amp;":                "&lt;b&gt;&amp;amp;",
		"https://a www.b":         `https\://a www\.b`,
		"# a":                     `\# a`,
		"- a":                     `\- a`,
		"+ a":                     `\+ a`,
		"===":                     `\===`,
		"12. a":                   `12\. a`,
		"3) a":                    `3\) a`,
		"7.":                      `7\.`,
		"1.5 points":              "1.5 points",
		"    code":                "code",
	} {
		if got := escapeLine(text); got != want {
			t.Errorf("%q is written %q, want %q", text, got, want)
		}
	}
}

// everywhere returns an answer with the same text in every place.
func everywhere(text string) *answer.Answer {
	section := answer.Section{Heading: text, Notes: []string{text}, Grid: &answer.Grid{Header: []string{text}, Rows: [][]string{{text}}}}
	return &answer.Answer{
		Title: text, Subtitle: text, Findings: []string{text}, Warnings: []answer.Warning{{Text: text}},
		Brief: []answer.Part{answer.Plain(section)}, Sections: []answer.Section{section},
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = "a\x1b[2J\n\u202e<b>|"
	terminal := Terminal{Width: 80}
	same(t, onTerminal(t, terminal, everywhere(hostile)), strings.ReplaceAll(onTerminal(t, terminal, everywhere("TEXT")), "TEXT", "a�[2J �<b>|"))
	same(t, inMarkdown(t, everywhere(hostile)), strings.ReplaceAll(inMarkdown(t, everywhere("TEXT")), "TEXT", `a�\[2J �&lt;b&gt;\|`))
}
