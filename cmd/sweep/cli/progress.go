package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/runner"
)

// A progress times a run, and shows a bar if standard error is a terminal.
type progress struct {
	start      time.Time
	quit, done chan struct{}
}

func (a *app) showProgress(total int64, run *runner.Runner) *progress {
	p := &progress{start: time.Now(), quit: make(chan struct{}), done: make(chan struct{})}
	if screenWidth(a.stderr) == 0 {
		close(p.done)
		return p
	}
	counts := &run.Counts
	status := decor.Any(func(decor.Statistics) string {
		played, elapsed := counts.Played.Load(), time.Since(p.start)
		line := ""
		if played > 0 {
			// Games that early stopping spared count as progress that time bought.
			earned := played + counts.Spared.Load()
			left := float64(max(0, total-earned-counts.Reused.Load())) / float64(earned) * elapsed.Seconds()
			line = fmt.Sprintf(" %s games/s, %s left", rate(played, elapsed), roughly(left))
		}
		if pool, ok := run.Pool.(fmt.Stringer); ok {
			line += " (" + pool.String() + ")"
		}
		return line
	})
	bars := mpb.New(mpb.WithOutput(a.stderr), mpb.WithWidth(30))
	if pool, ok := run.Pool.(*clusterPool); ok {
		pool.bar.Store(bars)
	}
	bar := bars.AddBar(total+1, mpb.PrependDecorators(decor.Percentage(decor.WC{W: 5})), mpb.AppendDecorators(status), mpb.BarRemoveOnComplete())
	go func() {
		defer close(p.done)
		for tick := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-tick:
				bar.SetCurrent(min(total, counts.Played.Load()+counts.Reused.Load()+counts.Spared.Load()))
			case <-p.quit:
				bar.Abort(true)
				bars.Wait()
				return
			}
		}
	}()
	return p
}

// stop takes the bar away, and returns the time since it started.
func (p *progress) stop() time.Duration {
	elapsed := time.Since(p.start)
	close(p.quit)
	<-p.done
	return elapsed
}

func rate(games int64, elapsed time.Duration) string {
	perSecond := float64(games) / max(elapsed.Seconds(), 1e-6)
	if perSecond < 10 {
		return fmt.Sprintf("%.2g", perSecond)
	}
	return text.Count(int64(perSecond))
}

func roughly(seconds float64) string {
	switch {
	case seconds < 10:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 120:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 2*3600:
		return fmt.Sprintf("%.0f min", seconds/60)
	case seconds < 72*3600:
		return fmt.Sprintf("%.1f hours", seconds/3600)
	}
	return fmt.Sprintf("%.0f days", seconds/86400)
}

// account says what was played, what was reused, and what could not be.
func (s *session) account(run *runner.Runner, elapsed time.Duration) {
	counts := &run.Counts
	line := "Played no games"
	if played := counts.Played.Load(); played > 0 {
		line = fmt.Sprintf("Played %s in %s (%s a second)", text.Plural(played, "game"), roughly(elapsed.Seconds()), rate(played, elapsed))
	}
	if reused := counts.Reused.Load(); reused > 0 {
		line += "; reused " + text.Plural(reused, "stored game")
	}
	s.note("%s.", line)
	if n := counts.Stale.Load(); n > 0 {
		s.note("note: %s could not be reused, since the code that played them has changed; --reuse-stale overrides that.", text.Plural(n, "stored game"))
	}
	if n := counts.Retried.Load(); n > 0 {
		s.note("note: %s were played again, since a bot timed out or crashed in their blocks.", text.Plural(n, "stored game"))
	}
	if e := s.question.Experiment; counts.Reused.Load() > 0 && e.RunsCommands() {
		var unlisted []string
		for _, m := range e.Matchups() {
			for _, line := range s.host.Unlisted(m) {
				if !slices.Contains(unlisted, line) {
					unlisted = append(unlisted, line)
				}
			}
		}
		if unlisted != nil {
			s.note("note: %s", strings.Join(unlisted, "\nnote: "))
		}
	}
}
