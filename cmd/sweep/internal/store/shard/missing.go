package shard

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/folder"
)

// checkWhole names the shards whose games are not all there. It goes by the
// records, so a shard that had no games to play is not missed.
func (s *Set) checkWhole(ctx context.Context) error {
	e := s.manifest.Experiment
	lacking := make([]bool, s.Count()+1) // by index, from 1
	for i := range e.Cells {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		c := &e.Cells[i]
		records, _ := s.usable(c)
		if _, gaps := cover(records, c, tally.Span{Last: e.GamesPerCell}); gaps == nil {
			continue
		}
		for index := 1; index <= s.Count(); index++ {
			if !lacking[index] {
				_, gaps := cover(records, c, Share(folder.Shard{Index: index, Count: s.Count()}, e.GamesPerCell, i))
				lacking[index] = gaps != nil
			}
		}
	}
	if !slices.Contains(lacking, true) {
		return nil
	}
	l := &Lacking{Manifest: s.manifest, Dirs: map[int]string{}}
	for _, m := range s.members {
		l.Dirs[m.index] = m.dir
	}
	for index := range lacking {
		if lacking[index] {
			l.Shards = append(l.Shards, index)
		}
	}
	return l
}

// Lacking is the error of shards that do not have all of their run's games.
type Lacking struct {
	Manifest *folder.Manifest
	Shards   []int          // those to run, in order
	Dirs     map[int]string // of the shards that were given
}

func (l *Lacking) Error() string {
	var missing, unfinished []int
	for _, index := range l.Shards {
		if _, given := l.Dirs[index]; given {
			unfinished = append(unfinished, index)
		} else {
			missing = append(missing, index)
		}
	}
	var faults []string
	if missing != nil {
		faults = append(faults, l.name(missing)+" missing")
	}
	if unfinished != nil {
		faults = append(faults, l.name(unfinished)+" unfinished")
	}
	return strings.Join(faults, ", and ")
}

// name starts a sentence about shards, listing them as a job array would: 2,5-7.
func (l *Lacking) name(indexes []int) string {
	if len(indexes) == 1 {
		return fmt.Sprintf("shard %d of %d is", indexes[0], l.Manifest.Shard.Count)
	}
	var ranges []string
	for len(indexes) > 0 {
		n := 1
		for n < len(indexes) && indexes[n] == indexes[0]+n {
			n++
		}
		r := strconv.Itoa(indexes[0])
		if n > 1 {
			r += "-" + strconv.Itoa(indexes[n-1])
		}
		ranges = append(ranges, r)
		indexes = indexes[n:]
	}
	return fmt.Sprintf("shards %s of %d are", strings.Join(ranges, ","), l.Manifest.Shard.Count)
}
