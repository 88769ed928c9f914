package shard

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/folder"
)

// checkWhole names the shards whose games are not all there. It goes by the
// records, so a shard that had no games to play is not missed.
func (s *Set) checkWhole(ctx context.Context) error {
	e := s.Manifest.Experiment
	lacking := make([]bool, s.Manifest.Shard.Count+1) // by index, from 1
	for i := range e.Cells {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		c := &e.Cells[i]
		records, _ := s.usable(c)
		if _, gaps := cover(records, c, tally.Span{Last: e.GamesPerCell}); gaps == nil {
			continue
		}
		for index := 1; index <= s.Manifest.Shard.Count; index++ {
			if !lacking[index] {
				_, gaps := cover(records, c, Share(folder.Shard{Index: index, Count: s.Manifest.Shard.Count}, e.GamesPerCell, i))
				lacking[index] = gaps != nil
			}
		}
	}
	if !slices.Contains(lacking, true) {
		return nil
	}
	l := &Lacking{Manifest: s.Manifest, Dirs: map[int]string{}}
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
	return strings.Join(slices.Concat(l.clause(missing, "missing"), l.clause(unfinished, "unfinished")), ", and ")
}

// clause says that some shards are in a state, if there are any. It lists them as a job
// array would: 2,5-7.
func (l *Lacking) clause(indexes []int, state string) []string {
	list := ""
	for i, index := range indexes {
		follows := i > 0 && indexes[i-1] == index-1
		isFollowed := i+1 < len(indexes) && indexes[i+1] == index+1
		if !follows {
			list += fmt.Sprint(",", index)
		} else if !isFollowed {
			list += fmt.Sprint("-", index)
		}
	}
	switch len(indexes) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("shard %s of %d is %s", list[1:], l.Manifest.Shard.Count, state)}
	}
	return []string{fmt.Sprintf("shards %s of %d are %s", list[1:], l.Manifest.Shard.Count, state)}
}
