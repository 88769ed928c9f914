package shard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/study"
)

// checkWhole names the shards whose games are not all there. It goes by the
// records, so a shard that had no games to play is not missed.
func (s *Set) checkWhole(ctx context.Context) error {
	e, lacking := s.manifest.Experiment, make([]bool, s.Count()+1)
	for i := range e.Cells {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		c := &e.Cells[i]
		stock, _ := s.stock(c)
		if _, gaps := cover(stock, c, store.Span{Last: e.GamesPerCell}); gaps == nil {
			continue
		}
		for index := 1; index <= s.Count(); index++ {
			if !lacking[index] {
				_, gaps := cover(stock, c, Share(folder.Shard{Index: index, Count: s.Count()}, e.GamesPerCell, i))
				lacking[index] = gaps != nil
			}
		}
	}
	if !slices.Contains(lacking, true) {
		return nil
	}
	return errors.New(s.advise(lacking))
}

// advise says what is lacking, by shard, and how to get it.
func (s *Set) advise(lacking []bool) string {
	const mostCommands = 5
	dirs := map[int]string{}
	for _, m := range s.members {
		dirs[m.index] = m.dir
	}
	run := text.Command(&study.Results{Question: study.Question{Experiment: s.manifest.Experiment, Purpose: s.manifest.Purpose}})
	var missing, unfinished []int
	var commands, faults []string
	for index := range lacking {
		if !lacking[index] {
			continue
		}
		command := fmt.Sprintf("%s --shard %d/%d", run, index, s.Count())
		if dir, given := dirs[index]; given {
			unfinished, command = append(unfinished, index), command+" "+text.Shell("--out", text.Path(dir))
		} else {
			missing = append(missing, index)
		}
		commands = append(commands, command)
	}
	if missing != nil {
		faults = append(faults, s.name(missing)+" missing")
	}
	if unfinished != nil {
		faults = append(faults, s.name(unfinished)+" unfinished")
	}
	if len(commands) > mostCommands {
		commands = append(commands[:mostCommands], "and likewise for the others")
	}
	return fmt.Sprintf("%s, so nothing was merged. To play what is lacking:\n  %s", strings.Join(faults, ", and "), strings.Join(commands, "\n  "))
}

// name starts a sentence about shards, listing them as a job array would: 2,5-7.
func (s *Set) name(indexes []int) string {
	if len(indexes) == 1 {
		return fmt.Sprintf("shard %d of %d is", indexes[0], s.Count())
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
		ranges, indexes = append(ranges, r), indexes[n:]
	}
	return fmt.Sprintf("shards %s of %d are", strings.Join(ranges, ","), s.Count())
}
