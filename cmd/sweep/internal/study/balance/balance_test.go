package balance_test

import (
	"fmt"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/balance"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/stats"
)

func play(t *testing.T, file string) *balance.Balance {
	t.Helper()
	return judge(t, coin+file)
}

func judge(t *testing.T, file string) (b *balance.Balance) {
	t.Helper()
	err := testkit.NewBench(t).With(t.Context(), "balance", file, func(s study.Study, games *study.Evaluator) (err error) {
		b, err = s.(*balance.Study).Judge(t.Context(), games)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestBalanceKeepsItsGuaranteeAtTheEdgesOfTheBand(t *testing.T) {
	const runs = 100
	truths := []stats.Verdict{stats.TooLow, stats.Balanced, stats.Balanced, stats.TooHigh, stats.Balanced, stats.TooHigh}
	wrong := 0
	for seed := range runs {
		// The first four lie a hundredth of a point from an edge; the others are clear.
		r := play(t, fmt.Sprintf("seed = %d\nmax_games = 50_000\n[grid]\nbonus = [-0.0201, -0.0199, 0.0199, 0.0201, 0, 0.04]", seed))
		for i, cell := range r.Cells {
			if cell.Verdict != truths[i] && (cell.Verdict != stats.Undecided || i >= 4) {
				wrong++
				break
			}
		}
	}
	if t.Logf("%d of %d runs had a wrong verdict", wrong, runs); wrong > runs/20 {
		t.Fail()
	}
}

func verdicts(r *balance.Balance) (all []stats.Verdict) {
	for _, cell := range r.Cells {
		all = append(all, cell.Verdict)
	}
	return all
}

func TestBalanceAcross(t *testing.T) {
	r := play(t, `max_games = 30_000
[agents]
player = "v"
[grid]
bonus = [0, 0.04]
[variants.v]
policy = "arc"
params.rate = [0.36, 0.43, 0.48, 0.53, 0.56]
[balance]
tolerance = 0.1
across = ["bonus"]`)
	want := []stats.Verdict{stats.TooLow, answer.Rejected, stats.Balanced, stats.Balanced, stats.Balanced, stats.Balanced, stats.Balanced, stats.Balanced, stats.Undecided, stats.Undecided}
	if got := verdicts(r); !slices.Equal(got, want) {
		t.Errorf("verdicts %v, want %v", got, want)
	}
	settings := r.Settings
	if settings[0].Label != "player=v(rate=0.48)" || settings[3].Verdict != stats.Undecided || settings[3].Worst.Index != 9 || settings[4].Worst.Index != 0 {
		t.Errorf("ranked %+v first, and %+v fourth", settings[0], settings[3])
	}
	if r.Row(1).Games != r.Row(0).Games || r.Row(1).Games == 30_000 {
		t.Error("a setting played on after it was ruled out")
	}
}

func TestRequireRulesOutFairnessByDraws(t *testing.T) {
	r := play(t, "[grid]\ntilt = [0.1, 1]\n[balance]\nrequire = 'end_edge / games <= 0.2'")
	if got := verdicts(r); !slices.Equal(got, []stats.Verdict{stats.Balanced, answer.Rejected}) {
		t.Errorf("verdicts %v", got)
	}
}
