package page

import (
	"bufio"
	"io"
	"strconv"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/sim"
)

// bounds writes the intervals that summary.csv lacks, as a CSV file with the same
// rows and an empty header. A row has:
//
//   - for each side's wins, the games that nobody won, and each ending: the position
//     of that share in shares, or a blank;
//   - for each metric: its games, how far its interval reaches below the mean, and
//     how far above. The first is blank if it is all of the row's games, and the last
//     if it is the same as the one before.
//
// Most shares recur in a large run, so each is listed once.
type bounds struct {
	*summary.Summary
	shares    [][4]sim.Value // hits, games, low and high
	positions map[summary.Count]int
}

func writeBounds(b *blocks, s *summary.Summary) {
	all := &bounds{Summary: s, positions: map[summary.Count]int{}}
	b.compress("bounds", all.write)
	b.json("shares", all.shares)
}

func (b *bounds) write(w io.Writer) error {
	out := bufio.NewWriter(w)
	out.WriteString("\n")
	var line []byte
	for _, row := range b.Rows {
		line = line[:0]
		for side := range row.WinsOf {
			line = b.appendShare(line, b.Won(row, side))
		}
		line = b.appendShare(line, b.Unwon(row))
		for end := range row.Ends {
			line = b.appendShare(line, b.Ended(row, end))
		}
		for metric := range row.Metrics {
			line = b.appendMean(line, row, metric)
		}
		line[len(line)-1] = '\n' // in place of the last comma
		out.Write(line)
	}
	return out.Flush() // which reports any earlier error
}

func (b *bounds) appendShare(line []byte, c summary.Count) []byte {
	if c.Games == 0 {
		return append(line, ',')
	}
	position, listed := b.positions[c]
	if !listed {
		position = len(b.shares)
		b.positions[c] = position
		in := b.Share(c.Hits, c.Games)
		b.shares = append(b.shares, [4]sim.Value{table.Count(c.Hits), table.Count(c.Games), table.Statistic(in.Low), table.Statistic(in.High)})
	}
	line = strconv.AppendInt(line, int64(position), 10)
	return append(line, ',')
}

func (b *bounds) appendMean(line []byte, row *summary.Row, metric int) []byte {
	// The page shows two digits of a reach. With these, it rounds as the answer does.
	const digits = 5
	if games := row.Metrics[metric].N; games != row.Games {
		line = strconv.AppendInt(line, games, 10)
	}
	line = append(line, ',')
	in, _ := b.Interval(row, experiment.Measure{Stat: experiment.Mean, Index: metric})
	below := strconv.FormatFloat(in.Value-in.Low, 'g', digits, 64)
	above := strconv.FormatFloat(in.High-in.Value, 'g', digits, 64)
	if above == below {
		above = ""
	}
	return append(line, below+","+above+","...)
}
