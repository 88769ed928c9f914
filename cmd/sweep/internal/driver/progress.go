package driver

import (
	"fmt"
	"time"

	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/words"
)

// Progress says how far play has got. It may be read from any goroutine.
type Progress struct {
	Total int64 // the most games that the study may need

	start  time.Time
	counts *runner.Counts
	pool   *pool
}

// Elapsed returns the time since play started.
func (p *Progress) Elapsed() time.Duration { return time.Since(p.start) }

// Played returns the number of games played so far.
func (p *Progress) Played() int64 { return p.counts.Played.Load() }

// Done returns how much of the Total has been played, reused or found needless.
func (p *Progress) Done() int64 {
	return min(p.Total, p.Played()+p.counts.Reused.Load()+p.counts.Spared.Load())
}

// SecondsLeft extends the pace so far. It means nothing until a game is played.
func (p *Progress) SecondsLeft() float64 {
	// Games that early stopping spared count as progress that time bought.
	earned := max(1, p.Played()+p.counts.Spared.Load())
	return float64(p.Total-p.Done()) / float64(earned) * p.Elapsed().Seconds()
}

// Workers describes the workers of a cluster, and is empty for local ones.
func (p *Progress) Workers() string {
	if remote, ok := p.pool.Pool.(fmt.Stringer); ok {
		return remote.String()
	}
	return ""
}

// account says what was played, what was reused, and what could not be.
func (t *task) account(counts *runner.Counts, elapsed time.Duration) {
	line := "Played no games"
	if played := counts.Played.Load(); played > 0 {
		line = fmt.Sprintf("Played %s in %s (%s a second)", words.Plural(played, "game"), words.Duration(elapsed.Seconds()), words.Pace(played, elapsed))
	}
	reused := counts.Reused.Load()
	if reused > 0 {
		line += "; reused " + words.Plural(reused, "stored game")
	}
	t.notef("%s.", line)
	if n := counts.Stale.Load(); n > 0 {
		t.notef("note: %s could not be reused, since the code that played them has changed; --reuse-stale overrides that.", words.Plural(n, "stored game"))
	}
	if n := counts.Retried.Load(); n > 0 {
		t.notef("note: %s were played again, since a bot timed out or crashed in their blocks.", words.Plural(n, "stored game"))
	}
	if e := t.question.Experiment; reused > 0 && e.RunsCommands() {
		var unlisted []string
		for _, m := range e.Matchups() {
			unlisted = append(unlisted, t.host.Unlisted(m)...)
		}
		t.noteAll("note: ", config.Distinct(unlisted))
	}
}
