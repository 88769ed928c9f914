package study

import (
	"context"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
)

// A Task is one line of a study's work, such as a cell or a contest. It plays a batch,
// judges what it has, and goes on for as long as it likes. Many run at once.
type Task struct {
	games *Evaluator
	job   *runner.Job
}

// Shares returns the scenarios of the task with an index. Tasks whose scenarios differ only
// in limits then wait for each other, and share their games.
type Shares func(task int) []*experiment.Scenario

// Run runs n tasks, and returns when all have ended or one has failed. Shares may be nil.
func (ev *Evaluator) Run(ctx context.Context, n int, shares Shares, run func(task *Task, i int) error) error {
	start := func(job *runner.Job, i int) error { return run(&Task{games: ev, job: job}, i) }
	ev.shares = ev.shares || shares != nil
	if shares == nil || !ev.plays() {
		return ev.backend.Runner.Each(ctx, n, start)
	}
	return ev.backend.Runner.Together(ctx, ev.backend.Host.Cohorts(n, shares), start)
}

// Play adds a span of deals to a batch: from the store where it can, and else by having them
// played. It reports false if some are missing, as when a stopped run is being reported.
func (t *Task) Play(b *Batch, span tally.Span) (whole bool, err error) {
	e := t.games.Experiment
	r := newRequest(e, b, span)
	played, err := t.job.Play(&r.need)
	if err != nil || played.Missing && b.AllOrNothing {
		return false, err
	}
	r.deliver(e, played)
	return !played.Missing, nil
}

// Status tells the progress display how the task stands, in a few words.
func (t *Task) Status(text string) { t.job.SoFar(text) }

// Spare tells the progress display of games that the task was allowed, but did not need.
func (t *Task) Spare(games int64) { t.job.Spare(games) }

// Failed returns the error of a game that a study cannot do without. The user is told how
// to replay it.
func Failed(id experiment.Identity, game int64, why string) error {
	return &runner.GameError{Key: id.Key, Game: game, Message: why}
}
