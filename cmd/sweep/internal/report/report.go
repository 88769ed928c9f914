// Package report writes the files of a run folder, and what standard output gets.
package report

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"math"

	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/report/page"
	"sweep/cmd/sweep/internal/report/table"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/study"
)

// Options says what to write besides the tables.
type Options struct {
	Plots bool         // the charts and the page
	Games *table.Games // games.csv, unless nil
	// Samples returns the games that the page can play.
	Samples func() ([]replay.Sample, error)
}

// Write makes the derived files of a run folder. Its notes are for the user.
func Write(ctx context.Context, f *folder.Folder, r *study.Results, options Options) (notes []string, err error) {
	out, err := f.Output(fingerprint(r))
	if err != nil {
		return nil, err
	}
	files := []file{{"summary.json", summaryJSON(r).WriteJSON}, {"summary.md", func(w io.Writer) error { return text.Whole(r).WriteMarkdown(w) }}}
	for _, t := range tables(r) {
		files = append(files, file{t.file, t.Table.WriteCSV})
	}
	if options.Games != nil {
		files = append(files, file{folder.GamesFile, options.Games.WriteCSV})
	}
	if err := writeAll(ctx, out, files); err != nil || !options.Plots {
		return nil, err
	}

	charts, notes, err := chart.Draw(ctx, r)
	if err != nil {
		return nil, err
	}
	samples, err := options.Samples()
	if err != nil {
		return nil, err
	}
	files = nil
	for _, c := range charts {
		files = append(files, file{"plots/" + c.Name + ".png", bytes(c.PNG)}, file{"plots/" + c.Name + ".svg", bytes(c.SVG)})
	}
	files = append(files, file{"report.html", func(w io.Writer) error { return page.Write(w, r, charts, samples) }})
	return notes, writeAll(ctx, out, files)
}

// fingerprint covers which games were played and how they went, but not titles,
// plots or levels of confidence.
func fingerprint(r *study.Results) string {
	hash := sha256.New()
	var b []byte
	for _, key := range r.Experiment.Keys() {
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

// A csvFile is a table with its file, and its field in summary.json.
type csvFile struct {
	file string
	table.Named
}

// tables returns the run's tables, the command's own first.
func tables(r *study.Results) (all []csvFile) {
	add := func(file, field string, t *table.Table) {
		all = append(all, csvFile{file, table.Named{Name: field, Table: t}})
	}
	if r.Balance != nil {
		add("balance.csv", "balance", table.Balance(r))
	}
	if r.Comparison != nil {
		add("compare.csv", "compare", table.Compare(r))
		if len(r.Comparison.CrossTables) > 0 {
			add("equilibrium.csv", "equilibrium", table.Equilibria(r))
		}
	}
	add("summary.csv", "cells", table.Summary(r))
	if r.Effects != nil {
		add("effects.csv", "effects", table.Effects(r))
	}
	return all
}

func summaryJSON(r *study.Results) *table.Object {
	e, overview := r.Experiment, text.Overview(r)
	o := &table.Object{Head: []table.Member{
		table.NewMember("title", e.Title), table.NewMember("game", e.Game.Name), table.NewMember("command", string(r.Purpose)),
		table.NewMember("side", e.SideName()), table.NewMember("seed", e.Seed), table.NewMember("confidence", e.Confidence),
		table.NewMember("complete", !r.Incomplete),
		table.NewMember("answer", append([]string{}, overview.Answer...)), table.NewMember("warnings", append([]string{}, overview.Warnings...)),
	}}
	for _, t := range tables(r) {
		o.Tables = append(o.Tables, t.Named)
	}
	return o
}
