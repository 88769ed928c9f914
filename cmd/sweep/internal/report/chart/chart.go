// Package chart draws a run's results as PNG and SVG.
package chart

import (
	"context"

	"sweep/cmd/sweep/internal/study"
)

// A Chart is one picture, in both formats.
type Chart struct {
	Name     string // safe as a file's name, and distinct in any case
	Title    string
	Alt      string // one sentence for those who cannot see it
	PNG, SVG []byte
}

// Draw returns the charts that the experiment asks for, or else good ones, the
// most telling first. Its notes say what the user should know about them.
func Draw(ctx context.Context, r *study.Results) (charts []Chart, notes []string, err error) {
	return nil, nil, nil
}
