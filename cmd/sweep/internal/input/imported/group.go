package imported

import (
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
)

// A group is the rows of one deal or, where the file names no deals, of one game. They are
// usually together, and so are visited as they come. A first pass finds the groups that are
// scattered, and only those are held in memory, each until its last row.

// maxHeld bounds the rows that are in memory at once, and the groups that are scattered.
const maxHeld = 2_000_000

var errScattered = fmt.Errorf("more than %s rows are apart from the rest of their game or deal, which is the limit; sort the file by it", words.Count(maxHeld))

// idIn joins a row's fields in some columns. It is empty if they all are.
func idIn(row tablefile.Row, columns []int) (id string) {
	for i, column := range columns {
		if i > 0 && (id != "" || row.Fields[column] != "") {
			id += "\x00"
		}
		id += row.Fields[column]
	}
	return id
}

// groupOf returns "" for a row that is a group by itself.
func (r *reading) groupOf(row tablefile.Row) string {
	game, deal := idIn(row, r.game), idIn(row, r.deal)
	switch {
	case !tablefile.IsMissing(deal):
		return deal
	case r.deal != nil && game != "":
		return "\x01" + game // which is no deal's id
	}
	return game
}

// A bloom is a Bloom filter: a set of fixed size, which may hold more than it was given. With
// five million ids that is one in a thousand, and such a group is only held when it need not be.
type bloom struct {
	seed maphash.Seed
	bits [1 << 21]uint64
}

// add reports whether the set had an id already. Its bits are in one word, which is one read of memory.
func (b *bloom) add(id string) bool {
	hash := maphash.String(b.seed, id)
	word := &b.bits[hash%uint64(len(b.bits))]
	var mask uint64
	for shift := 28; shift < 64; shift += 6 {
		mask |= 1 << (hash >> shift % 64)
	}
	had := *word&mask == mask
	*word |= mask
	return had
}

func (r *reading) findScattered(ctx context.Context) error {
	r.passes = 2
	if r.game == nil && r.deal == nil {
		return nil
	}
	r.passes++
	r.lastLine = map[string]int{}
	seen := &bloom{seed: maphash.MakeSeed()}
	current, again := "", false
	return r.eachRow(ctx, func(row tablefile.Row) error {
		if r.game != nil && idIn(row, r.game) == "" {
			return fmt.Errorf("%s is empty, so the row belongs to no game; fill it in", list(r.options.Game))
		}
		id := r.groupOf(row)
		if id != current {
			current, again = id, id != "" && seen.add(id)
		}
		if again {
			r.lastLine[strings.Clone(id)] = row.Line
		}
		if len(r.lastLine) > maxHeld {
			return errScattered
		}
		return nil
	})
}

// eachGroup visits groups in the order of their last rows. A group is valid until the next.
func (r *reading) eachGroup(ctx context.Context, visit func([]tablefile.Row) error) error {
	var together []tablefile.Row // the latest rows, which are of one group
	var fields []string          // theirs
	var current string
	flush := func() error {
		group := together
		together, fields = together[:0], fields[:0]
		if len(group) == 0 {
			return nil
		}
		return visit(group)
	}
	apart, held := map[string][]tablefile.Row{}, 0
	err := r.eachRow(ctx, func(row tablefile.Row) error {
		id := r.groupOf(row)
		if id != current {
			if err := flush(); err != nil {
				return err
			}
		}
		current = id
		last, scattered := r.lastLine[id]
		switch {
		case held+len(together) > maxHeld:
			return errScattered
		case id == "":
			together = append(together, row)
			return flush()
		case !scattered:
			fields = append(fields, row.Fields...)
			together = append(together, tablefile.Row{Line: row.Line, Fields: fields[len(fields)-len(row.Fields):]})
			return nil
		}
		group := append(apart[id], tablefile.Row{Line: row.Line, Fields: slices.Clone(row.Fields)})
		held++
		if row.Line < last {
			apart[id] = group
			return nil
		}
		delete(apart, id)
		held -= len(group)
		return visit(group)
	})
	if err != nil {
		return err
	}
	return flush()
}

// firstGame returns its rows, which are at the start of a group.
func (r *reading) firstGame(group []tablefile.Row) []tablefile.Row {
	rows := 1
	for r.game != nil && rows < len(group) && idIn(group[rows], r.game) == idIn(group[0], r.game) {
		rows++
	}
	return group[:rows]
}
