// Package report renders any answer: as the files of a run folder, and for standard
// output. It knows no study.
package report

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/report/page"
	"sweep/cmd/sweep/internal/report/text"
)

// Options says what to write besides the tables.
type Options struct {
	Plots bool // the charts and the page
	// Samples returns the games that the page can play.
	Samples func(*answer.Cells) ([]replay.Sample, error)
}

// Write makes the derived files of a run folder. Its notes are for the user.
func Write(ctx context.Context, f *folder.Folder, a *answer.Answer, options Options) (notes []string, err error) {
	out, err := f.Output(fingerprint(a))
	if err != nil {
		return nil, err
	}
	files := []file{
		{"summary.json", func(w io.Writer) error { return writeJSON(w, a) }},
		{"summary.md", func(w io.Writer) error { return text.WriteMarkdown(w, a) }},
	}
	for _, t := range a.Tables {
		files = append(files, file{t.File, t.WriteCSV})
	}
	for _, name := range slices.Sorted(maps.Keys(a.Spools)) {
		files = append(files, file{name, a.Spools[name].WriteCSV})
	}
	for _, name := range slices.Sorted(maps.Keys(a.Texts)) {
		files = append(files, file{name, bytes([]byte(a.Texts[name]))})
	}
	if err := writeAll(ctx, out, files); err != nil {
		return nil, err
	}
	if !options.Plots {
		return nil, nil
	}

	charts, notes, err := chart.Draw(ctx, a)
	if err != nil {
		return nil, err
	}
	var samples []replay.Sample
	if a.Cells != nil {
		if samples, err = options.Samples(a.Cells); err != nil {
			return nil, err
		}
	}
	files = nil
	for _, c := range charts {
		files = append(files, file{"plots/" + c.Name + ".png", bytes(c.PNG)}, file{"plots/" + c.Name + ".svg", bytes(c.SVG)})
	}
	files = append(files, file{"report.html", func(w io.Writer) error { return page.Write(w, a, charts, samples) }})
	return notes, writeAll(ctx, out, files)
}

// fingerprint covers which games were played and how they went, but not titles,
// plots or levels of confidence.
func fingerprint(a *answer.Answer) string {
	hash := sha256.New()
	if a.Cells == nil {
		_ = a.Tables[0].WriteCSV(hash) // a hash takes anything
		return hex.EncodeToString(hash.Sum(nil))
	}
	r := a.Cells
	var b []byte
	for _, key := range r.Experiment.KeyColumns() {
		fmt.Fprintf(hash, "%q %q", key.Name, key.Labels)
	}
	for _, row := range r.Rows {
		b = append(binary.AppendVarint(b[:0], int64(row.Index)), row.Cell.Key...)
		for _, n := range row.WinsOf {
			b = binary.AppendVarint(b, n)
		}
		for _, end := range row.Ends {
			b = binary.AppendVarint(b, end.Games)
		}
		for i := range row.Metrics {
			b = binary.AppendUvarint(b, math.Float64bits(row.Metrics[i].Mean))
		}
		hash.Write(b)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

type file struct {
	name  string
	write func(io.Writer) error
}

func bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error { _, err := w.Write(data); return err }
}

func writeAll(ctx context.Context, out *folder.Output, files []file) error {
	for _, f := range files {
		if err := out.Write(f.name, func(w io.Writer) error { return f.write(interruptible{ctx, w}) }); err != nil {
			return err
		}
	}
	return nil
}

// An interruptible writer fails once its context ends, since one file of a large
// run can take seconds.
type interruptible struct {
	ctx context.Context
	w   io.Writer
}

func (i interruptible) Write(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.w.Write(p)
}
