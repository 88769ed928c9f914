package driver

import (
	"context"
	"fmt"
	"time"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/runner"
)

// Progress says how far play has got.
type Progress struct {
	Elapsed time.Duration // since play started
	Limit   time.Duration // the request's Time
	// Total is the most games that the study may need. Of those, Done have been played,
	// reused or found needless.
	Total, Done, Played int64
	// StopsEarly says that the study may end at any look, so that Total says little.
	StopsEarly bool
	runner.Outlook
	// Workers describes the workers of a cluster, and is empty for local ones.
	Workers string
	// Reading names a file that is being imported. No game is played, and Total and Done are parts of that work.
	Reading string
	// Step names other work than play, of which only Elapsed is known.
	Step string
}

// SecondsLeft returns the time to the next look of a study that stops early, and to
// the end of any other, at the pace so far. It needs a game to have been played.
func (p Progress) SecondsLeft() float64 {
	games := p.Total - p.Done
	if p.StopsEarly {
		games = p.ToLook
	}
	return float64(games) / float64(p.Played) * p.Elapsed.Seconds()
}

// watch lets the driver's Watch follow play, until stop is called.
func (t *task) watch(start time.Time) (stop func()) {
	run := t.runner
	if t.driver.Watch == nil {
		return func() {}
	}
	return t.driver.Watch(func() Progress {
		p := Progress{
			Elapsed: time.Since(start), Limit: t.request.Time, StopsEarly: t.plan.StopsEarly, Outlook: run.Outlook(),
			Total: t.plan.Games, Done: min(t.plan.Games, run.Counts.Done()), Played: run.Counts.Played.Load(),
		}
		if t.pool.cluster != nil {
			p.Workers = t.pool.cluster.String()
		}
		return p
	})
}

// watchStep lets the driver's Watch say what is being done, until stop is called.
func (d *Driver) watchStep(step string) (stop func()) {
	if d.Watch == nil {
		return func() {}
	}
	start := time.Now()
	return d.Watch(func() Progress { return Progress{Elapsed: time.Since(start), Step: step} })
}

// interruptibly does work that heeds no context and writes nothing, such as hashing a program's
// files. If ctx ends first, the work is left to finish unheeded.
func interruptibly[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}

// account says what was played, what was reused, and what could not be.
func (t *task) account(elapsed time.Duration) {
	line := "Played no games"
	if played := t.runner.Counts.Played.Load(); played > 0 {
		line = fmt.Sprintf("Played %s in %s (%s a second)", words.Plural(played, "game"), words.Duration(elapsed.Seconds()), words.Pace(played, elapsed))
	}
	if reused := t.runner.Counts.Reused.Load(); reused > 0 {
		line += "; reused " + words.Plural(reused, "stored game")
	}
	t.driver.Notify.Progressf("%s.", line)
	t.tellOfStale() // there may be more, in cells that the study invented
}
