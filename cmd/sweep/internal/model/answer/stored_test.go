package answer_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
	"sweep/stats"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encode(t *testing.T, a *answer.Answer) []byte {
	t.Helper()
	var stored bytes.Buffer
	must(t, a.Encode(&stored))
	return stored.Bytes()
}

// reread stores an answer and its experiment, and reads them back.
func reread(t *testing.T, a *answer.Answer) *answer.Answer {
	t.Helper()
	data, err := a.Experiment.Encode()
	must(t, err)
	e, err := experiment.Decode(data)
	must(t, err)
	read, err := answer.Decode(bytes.NewReader(encode(t, a)), e)
	must(t, err)
	return read
}

const coin = "game = 'coin'\n"

func TestHolesAndInfiniteBoundsAreKept(t *testing.T) {
	a := testkit.NewBench(t).Play("run", coin+"games_per_cell = 10")
	values := [][]stats.Interval{{answer.Exactly(math.NaN()), {Value: 0.1, Low: math.Inf(-1), High: math.Inf(1)}}}
	a.Figures = []answer.Figure{{Data: &answer.Matrix{Values: values}}}
	row := []sim.Value{{}, table.Statistic(1.0 / 3), sim.NumberValue(1e-300), sim.TextValue("NaN"), sim.BoolValue(true), sim.IntValue(1 << 53)}
	a.Tables = []answer.Table{{Table: table.FromRows(strings.Fields("a b c d e f"), [][]sim.Value{row})}}
	read := reread(t, a)
	if got := read.Figures[0].Data.(*answer.Matrix).Values; fmt.Sprint(got) != fmt.Sprint(values) {
		t.Errorf("got %v, want %v", got, values)
	}
	if got := slices.Collect(read.Tables[0].Rows); !slices.Equal(got[0], row) {
		t.Errorf("got %v, want %v", got[0], row)
	}
}

func TestAnAnswerThatIsCutOrIsAnothersIsRefused(t *testing.T) {
	b := testkit.NewBench(t)
	a := b.Play("run", coin+"games_per_cell = 10\n[grid]\nbonus = [0, 0.1]")
	whole := bytes.TrimSpace(encode(t, a))
	for cut := range whole {
		if _, err := answer.Decode(bytes.NewReader(whole[:cut]), a.Experiment); err == nil {
			t.Fatalf("%d of %d bytes passed for an answer", cut, len(whole))
		}
	}
	if _, err := answer.Decode(bytes.NewReader(whole), b.Play("run", coin+"games_per_cell = 10").Experiment); err == nil {
		t.Error("two rows passed for those of one cell")
	}
}

func TestBarsAreKept(t *testing.T) {
	a := testkit.NewBench(t).Play("run", coin+"games_per_cell = 10")
	a.Figures = []answer.Figure{{Data: &answer.Bars{
		Form: answer.Stacked, Groups: answer.Axis{Labels: []string{"a", "b"}},
		Panels: []answer.Panel{{Entries: []answer.Entry{{Interval: answer.Exactly(0.25), X: 1, Remark: "small"}}}},
	}}}
	if got, want := reread(t, a).Figures[0].Data, a.Figures[0].Data; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
