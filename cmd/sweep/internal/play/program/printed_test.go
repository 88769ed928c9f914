package program

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

func TestAResultIsReadAsProgramsPrintIt(t *testing.T) {
	info := &sim.Info{
		Sides:   []sim.Side{{Name: "Red"}, {Name: "dark blue"}, {Name: "3"}, {Name: "absent"}},
		Teams:   []sim.Team{{Name: "cold", Sides: []string{"dark blue", "3"}}},
		Ends:    []string{experiment.DefaultEnd},
		Metrics: []sim.Metric{{Name: "n", Decimals: 1}},
	}
	null := fmt.Sprint(sim.Null)
	for line, want := range map[string]string{
		`winner=Red n=2.5`:                            "001 25",
		`n=1e2, winner=red;`:                          "001 1000",
		"winner=\"dark blue\"\tn=-1 more=x end=later": "010 -10",
		`winners=Red,3 n=True`:                        "101 10",
		`winner=cold n=+.5`:                           "110 5",
		`winner= n=`:                                  "000 " + null,
		`winner=draw n=None`:                          "000 " + null,
		`{"winner": 3, "n": 2}`:                       "100 20",
		`{"winner": null, "n": null}`:                 "000 " + null,
		`{"winners": ["Red", "3"], "n": false}`:       "101 0",
		`{"winners": [], "metrics": {"n": 7}}`:        "000 70",
		`Winner=RED N=3`:                              "001 30",
		`winner=Red N=3 n=4`:                          "001 40",
		`winner=Red winner=3 n=1 n=1`:                 "101 10",
		`winner=Red n=1 n=2`:                          "no number for \"n\", but `[1,2]`",
		"\x1b[1;32mwinner=Red\x1b[0m n=1":             "001 10",
		"50%\r\x1b[Kwinner=Red n=1":                   "001 10",
		`winner=green n=1`:                            `"green" cannot win`,
		`winner=absent n=1`:                           `"absent" cannot win`,
		`winner=Red`:                                  `has no number for "n";`,
		`winner=Red n=lots`:                           `no number for "n", but`,
		`winner=Red n=NaN`:                            `"n" is not a number`,
		`winner=Red n=inf`:                            `"n" is beyond`,
		`warning: winner=Red n=1`:                     "no result",
		`level=warn n=3`:                              "no result",
		`{"level": "warn"}`:                           "no result",
		`{"winner": "Red"`:                            "no result",
	} {
		got := "no result"
		var out output
		(&Once{info: info}).addLine(&out, []byte(line), false)
		if out.result != nil {
			metrics := []int64{0}
			reader := &resultReader{game: &experiment.ExternalGame{Info: *info}, seated: 0b0111, metrics: metrics}
			result, err := reader.read(out.result.asAnswer(info, reader.seated))
			got = fmt.Sprintf("%03b %d", result.Winners, metrics[0])
			if err != nil {
				got = err.Error()
			}
		}
		if got != want && (want[0] <= '1' && want[0] >= '0' || !strings.Contains(got, want)) {
			t.Errorf("%s gave %s, want %s", line, got, want)
		}
	}
}

func TestAValueStaysInItsWord(t *testing.T) {
	template, err := ParseTemplate([]string{"--x={a}", "{a}{b.c}", "", `{{"k":{b.c}}}`, "}"})
	if err != nil {
		t.Fatal(err)
	}
	got := template.Fill(map[string]string{"a": "1; rm {b.c}", "b.c": "é"})
	if want := []string{"--x=1; rm {b.c}", "1; rm {b.c}é", "", `{"k":é}`, "}"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStatusLineIsNotTakenForAResultThatCannotBeRead(t *testing.T) {
	info := &sim.Info{Sides: []sim.Side{{Name: "a"}, {Name: "b"}}}
	for after, isRefused := range map[string]bool{
		`{"winner": "a", "accuracy": NaN}`: true,
		`winner=a map=Old Town`:            true,
		`Final: winner=a`:                  true,
		`{'winner': 'a'}`:                  true,
		`Done. Places: a, b`:               true,
		`the winner takes it all`:          false,
		`level=info breadwinner=3`:         false,
		"Final: winner=a\nwinner=a n=2":    false,
	} {
		var out output
		game := &Once{info: info, mention: mentionOfResult(info)}
		for line := range strings.Lines("winner=none\n" + after) {
			game.addLine(&out, []byte(line), false)
		}
		if (out.unread != nil) != isRefused {
			t.Errorf("after %q, the unread line is %q", after, out.unread)
		}
	}
}

func TestABatchFileGetsNoArgumentThatItWouldRun(t *testing.T) {
	if err := checkBatchArguments(`C:\g\play.BAT`, []string{"3", "rock & roll"}); err == nil || !strings.Contains(err.Error(), "'&'") {
		t.Errorf("got %v", err)
	}
	if err := errors.Join(checkBatchArguments("play.cmd", []string{"Old Town"}), checkBatchArguments("play.exe", []string{"a&b"})); err != nil {
		t.Error(err)
	}
}
