package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"sweep/cmd/sweep/internal/driver"
)

func TestTheStatusCountsDownToWhatComesFirst(t *testing.T) {
	fixed := driver.Progress{Elapsed: 20 * time.Second, Total: 400_000, Done: 100_000, Played: 100}
	fixed.ToLook = 60
	early, limited, waiting := fixed, fixed, fixed
	early.StopsEarly = true
	limited.Limit = time.Minute
	waiting.Played, waiting.Workers = 0, "no workers"
	for want, p := range map[string]driver.Progress{
		"25% of 400,000 games, 5 a second, 16.7 hours left":  fixed,
		"100 games, 5 a second, next look in 12 s":           early,
		"25% of 400,000 games, 5 a second, stopping in 40 s": limited,
		"25% of 400,000 games (no workers)":                  waiting,
		"writing the tables":                                 {Step: "writing the tables"},
	} {
		if got := status(p); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestOffATerminalALongRunPrintsALineNowAndThen(t *testing.T) {
	after := func(length time.Duration) string {
		var stderr strings.Builder
		synctest.Test(t, func(*testing.T) {
			start := time.Now()
			stop := (&app{stderr: &stderr}).showProgress(func() driver.Progress {
				p := driver.Progress{Elapsed: time.Since(start), Played: 50, StopsEarly: true}
				p.Estimate, p.ToLook = "bold leads", 10
				return p
			})
			time.Sleep(length)
			stop()
		})
		return stderr.String()
	}
	if got := after(9 * time.Second); got != "" {
		t.Errorf("a short run printed %q", got)
	}
	got := after(time.Hour)
	if !strings.HasPrefix(got, "After 10 s: 50 games, 5 a second, next look in 2.0 s. So far: bold leads.\n") || strings.Count(got, "\n") != 15 {
		t.Errorf("an hour printed:\n%s", got)
	}
}
