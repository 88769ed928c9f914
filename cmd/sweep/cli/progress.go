package cli

import (
	"fmt"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/words"
)

// showProgress shows a bar, if standard error is a terminal, until stop is called.
func (a *app) showProgress(p *driver.Progress) (stop func()) {
	if screenWidth(a.stderr) == 0 {
		return func() {}
	}
	bars := mpb.New(mpb.WithOutput(a.stderr), mpb.WithWidth(30))
	a.bar.Store(bars)
	// One more than the total keeps the bar from finishing before play has.
	bar := bars.AddBar(p.Total+1,
		mpb.PrependDecorators(decor.Percentage(decor.WC{W: 5})),
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return status(p) })),
		mpb.BarRemoveOnComplete())
	quit := make(chan struct{})
	var updating sync.WaitGroup
	updating.Go(func() {
		tick := time.Tick(100 * time.Millisecond)
		for {
			select {
			case <-tick:
				bar.SetCurrent(p.Done())
			case <-quit:
				return
			}
		}
	})
	return func() {
		close(quit)
		updating.Wait()
		bar.Abort(true)
		bars.Wait()
		a.bar.Store(nil)
	}
}

func status(p *driver.Progress) string {
	line := ""
	if played := p.Played(); played > 0 {
		line = fmt.Sprintf(" %s games/s, %s left", words.Pace(played, p.Elapsed()), words.Duration(p.SecondsLeft()))
	}
	if workers := p.Workers(); workers != "" {
		line += " (" + workers + ")"
	}
	return line
}
