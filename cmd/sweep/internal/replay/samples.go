package replay

import (
	"context"

	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/study"
)

// A Sample is a stored transcript, for the page.
type Sample struct{}

// RecordSamples picks a bounded set of games, replays those that the folder has
// not stored yet, and stores them.
func RecordSamples(ctx context.Context, f *folder.Folder, host *matchup.Host, r *study.Results) ([]Sample, error) {
	return nil, nil
}

// StoredSamples returns the stored transcripts that belong to these results. It
// plays nothing.
func StoredSamples(dir string, r *study.Results) ([]Sample, error) { return nil, nil }
