// Package page writes report.html: one file that works offline.
package page

import (
	"io"

	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/study"
)

// Write writes a run's page.
func Write(w io.Writer, r *study.Results, charts []chart.Chart, samples []replay.Sample) error {
	return nil
}

// WriteGame writes a page with the player for one game.
func WriteGame(w io.Writer, g *replay.Game) error { return nil }
