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
	"sweep/cmd/sweep/internal/table"
)

// WriteTables starts on the files of an answer to the run m, with all but the charts
// and the page. The caller prunes the folder once it has written all that it wants.
func WriteTables(ctx context.Context, f *folder.Folder, m *folder.Manifest, a *answer.Answer) error {
	files := []folder.File{
		{Name: "summary.json", Write: func(w io.Writer) error { return writeJSON(w, a) }},
		{Name: "summary.md", Write: func(w io.Writer) error { return text.WriteMarkdown(w, a) }},
	}
	for _, t := range a.Tables {
		files = append(files, folder.File{Name: t.File, Write: t.WriteCSV})
	}
	for _, name := range slices.Sorted(maps.Keys(a.Texts)) {
		files = append(files, folder.Bytes(name, []byte(a.Texts[name])))
	}
	files = append(files, SpooledFiles(a.Spools)...)
	edition := folder.Edition{Manifest: m, Results: fingerprint(a), Unfinished: a.Unfinished}
	return f.Publish(edition, heeding(ctx, files))
}

// SpooledFiles returns the files of those spools that have rows.
func SpooledFiles(spools map[string]*table.Spool) []folder.File {
	var files []folder.File
	for _, name := range slices.Sorted(maps.Keys(spools)) {
		if !spools[name].Empty() {
			files = append(files, folder.File{Name: name, Write: spools[name].WriteCSV, Unique: true})
		}
	}
	return files
}

// A Sampler returns the games that the page can play.
type Sampler func(*answer.Cells) ([]replay.Sample, error)

// WritePlots follows [WriteTables] with the charts and the page. Its notes are for
// the user.
func WritePlots(ctx context.Context, f *folder.Folder, a *answer.Answer, sample Sampler) (notes []string, err error) {
	charts, notes, err := chart.Draw(ctx, a)
	if err != nil {
		return nil, err
	}
	var samples []replay.Sample
	if a.Cells != nil {
		samples, err = sample(a.Cells)
		if err != nil {
			return nil, err
		}
	}
	var files []folder.File
	for _, c := range charts {
		files = append(files, folder.Bytes("plots/"+c.Name+".png", c.PNG), folder.Bytes("plots/"+c.Name+".svg", c.SVG))
	}
	files = append(files, folder.File{Name: "report.html", Write: func(w io.Writer) error { return page.Write(w, a, charts, samples) }})
	return notes, f.Add(heeding(ctx, files))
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

// heeding makes the writing of files fail once ctx ends.
func heeding(ctx context.Context, files []folder.File) []folder.File {
	for i, file := range files {
		files[i].Write = func(w io.Writer) error { return file.Write(interruptible{ctx, w}) }
	}
	return files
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
