package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/mattn/go-runewidth"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/model/words"
)

// showProgress reports on standard error until stop is called.
func (a *app) showProgress(progress func() driver.Progress) (stop func()) {
	show := a.showBar
	if screenWidth(a.stderr) == 0 {
		show = a.showLines
	}
	quit := make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() { show(progress, quit) })
	return func() {
		close(quit)
		showing.Wait()
	}
}

// Off a terminal, the pause between lines doubles from the first to the longest. That
// is short enough for CI services that end a job after ten silent minutes.
const (
	firstPause   = 10 * time.Second
	longestPause = 5 * time.Minute
)

func (a *app) showLines(progress func() driver.Progress, quit <-chan struct{}) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		select {
		case <-time.After(pause):
		case <-quit:
			return
		}
		p := progress()
		line := fmt.Sprintf("After %s: %s.", words.Duration(p.Elapsed.Seconds()), status(p))
		if p.Estimate != "" {
			line += " So far: " + p.Estimate + "."
		}
		a.notify(words.Progress, line)
	}
}

// stepPause is how long a step other than play takes before a terminal shows it.
const stepPause = 500 * time.Millisecond

func (a *app) showBar(progress func() driver.Progress, quit <-chan struct{}) {
	var style mpb.BarFillerBuilder = mpb.BarStyle()
	if progress().Step != "" {
		style = mpb.SpinnerStyle()
		select {
		case <-time.After(stepPause):
		case <-quit:
			return
		}
	}
	bars := mpb.New(mpb.WithOutput(a.stderr), mpb.WithWidth(20))
	a.bar.Store(bars)
	defer a.bar.Store(nil)
	estimate := mpb.BarFillerFunc(func(w io.Writer, s decor.Statistics) error {
		soFar := progress().Estimate
		if soFar == "" {
			return nil
		}
		// A line that wraps would not be rubbed out.
		_, err := fmt.Fprintln(w, runewidth.Truncate(" So far: "+words.Printable(soFar), screenWidth(a.stderr)-1, "…"))
		return err
	})
	// One more than the total keeps the bar from finishing before play has.
	bar := bars.New(progress().Total+1, style,
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return status(progress()) })),
		mpb.BarExtender(estimate, false))
	tick := time.Tick(100 * time.Millisecond)
	for {
		select {
		case <-tick:
			bar.SetCurrent(progress().Done)
		case <-quit:
			bar.Abort(true)
			bars.Wait()
			return
		}
	}
}

// status says how far play has got, and how long it has to go.
func status(p driver.Progress) string {
	if p.Step != "" {
		return p.Step
	}
	if p.Reading != "" {
		return fmt.Sprintf("%d%% through %s", 100*p.Done/p.Total, words.Printable(p.Reading))
	}
	line := words.Plural(p.Played, "game")
	if !p.StopsEarly {
		line = fmt.Sprintf("%d%% of %s", int(100*float64(p.Done)/float64(max(1, p.Total))), words.Plural(p.Total, "game"))
	}
	if p.Played > 0 {
		line += fmt.Sprintf(", %s a second", words.Pace(p.Played, p.Elapsed))
	}
	allowed := max(0, (p.Limit - p.Elapsed).Seconds())
	switch {
	case p.Limit > 0 && (p.Played == 0 || allowed < p.SecondsLeft()):
		line += ", stopping in " + words.Duration(allowed)
	case p.Played == 0:
	case p.StopsEarly:
		line += ", next look in " + words.Duration(p.SecondsLeft())
	default:
		line += ", " + words.Duration(p.SecondsLeft()) + " left"
	}
	if p.Workers != "" {
		line += " (" + p.Workers + ")"
	}
	return line
}
