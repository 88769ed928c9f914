package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/store"
	"sweep/sim"
)

// Games gathers games.csv. Blocks arrive in any order, so their lines wait in a
// spool file, and memory does not grow with them. It is safe for concurrent use.
type Games struct {
	e    *experiment.Experiment
	keys []experiment.Dimension

	mu     sync.Mutex
	spool  *os.File
	size   int64
	chunks []chunk
}

type chunk struct {
	cell int
	store.Span
	offset, size int64
}

// NewGames spools to a file, which the caller removes.
func NewGames(e *experiment.Experiment, spool *os.File) *Games {
	return &Games{e: e, keys: e.Keys(), spool: spool}
}

// Add takes a block's games, as runner.Outcome holds them.
func (g *Games) Add(cell int, span store.Span, games []int64) error {
	info := &g.e.Game
	record := []string{strconv.Itoa(cell + 1)}
	for i := range g.keys {
		record = append(record, Field(g.keys[i].Value(&g.e.Cells[cell])))
	}
	var lines bytes.Buffer
	out, fixed, number := csv.NewWriter(&lines), len(record), span.After
	for game := range slices.Chunk(games, 2+len(info.Metrics)) {
		number++
		var winners []string
		for side, s := range info.Sides {
			if sim.Sides(game[0]).Has(side) {
				winners = append(winners, s.Name)
			}
		}
		winner := strings.Join(winners, " + ")
		if len(winners) > 1 && len(winners) == g.e.Seats(&g.e.Cells[cell]) {
			winner = "draw"
		}
		record = append(record[:fixed], strconv.FormatInt(number, 10), Inert(winner), Inert(info.Ends[game[1]]))
		for i, metric := range info.Metrics {
			field := ""
			if int(game[1]) < g.e.OwnEnds {
				field = sim.NumberValue(float64(game[2+i]) / math.Pow10(metric.Decimals)).String()
			}
			record = append(record, field)
		}
		_ = out.Write(record) // a buffer takes anything
	}
	out.Flush()

	g.mu.Lock()
	defer g.mu.Unlock()
	size := int64(lines.Len())
	if last := len(g.chunks) - 1; last >= 0 && g.chunks[last].cell == cell && g.chunks[last].Last == span.After {
		g.chunks[last].Last, g.chunks[last].size = span.Last, g.chunks[last].size+size
	} else {
		g.chunks = append(g.chunks, chunk{cell, span, g.size, size})
	}
	g.size += size
	_, err := g.spool.Write(lines.Bytes())
	return err
}

// WriteCSV writes the games in order.
func (g *Games) WriteCSV(w io.Writer) error {
	header := &Table{Columns: []string{"cell"}, Rows: slices.Values([][]sim.Value{})}
	for _, key := range g.keys {
		header.Columns = append(header.Columns, key.Name)
	}
	header.Columns = append(header.Columns, "game", "winner", "reason")
	for _, metric := range g.e.Game.Metrics {
		header.Columns = append(header.Columns, metric.Name)
	}
	if err := header.WriteCSV(w); err != nil {
		return err
	}
	slices.SortFunc(g.chunks, func(a, b chunk) int { return cmp.Or(a.cell-b.cell, cmp.Compare(a.After, b.After)) })
	buffer := make([]byte, 1<<16)
	for _, c := range g.chunks {
		if _, err := io.CopyBuffer(struct{ io.Writer }{w}, io.NewSectionReader(g.spool, c.offset, c.size), buffer); err != nil {
			return err
		}
	}
	return nil
}
