package runner

import (
	"context"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/journal"
)

// A peekingPool plays one game of each block, and notes the outlook before it does.
type peekingPool struct {
	runner *Runner
	seen   []Outlook
}

func (*peekingPool) Size() int { return 1 }

func (p *peekingPool) Play(_ context.Context, b *Block) (*Outcome, error) {
	p.seen = append(p.seen, p.runner.Outlook())
	span := tally.Span{After: b.After, Last: b.After + 1}
	return &Outcome{Span: span, Tallies: []*tally.Tally{{Games: 1}}, Retry: []bool{false}, Prints: []tally.Prints{nil}}, nil
}

func TestTheOutlookCountsDownToTheNextLook(t *testing.T) {
	stored, err := journal.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer stored.Close()
	pool := &peekingPool{runner: &Runner{Store: stored}}
	r := pool.runner
	r.Pool = pool
	playTwo := func(key string) {
		err := r.Each(t.Context(), 1, func(job *Job, _ int) error {
			job.SoFar("ahead")
			m := &experiment.Scenario{Identity: experiment.Identity{Key: key}}
			_, err := job.Play(&Need{Span: tally.Span{Last: 2}, Scenarios: []*experiment.Scenario{m}})
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	playTwo("first")
	if got := r.Outlook(); got != (Outlook{}) {
		t.Errorf("a job that has ended still says %v", got)
	}
	r.SoFar("round 2", 10)
	playTwo("second")
	want := []Outlook{{"ahead", 2}, {"ahead", 1}, {"round 2", 10}, {"round 2", 9}}
	if !slices.Equal(pool.seen, want) {
		t.Errorf("got %v, want %v", pool.seen, want)
	}
}
