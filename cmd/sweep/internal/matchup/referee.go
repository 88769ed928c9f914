package matchup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/external"
	"sweep/sim"
)

// maxStreak is the number of forfeits in a row that stops a run.
const maxStreak = 20

type seatedBot struct {
	*external.Bot
	side    int
	program *program
}

// A referee takes bots through a game, and turns their faults into forfeits.
type referee struct {
	info    *sim.Info
	seated  sim.Sides
	bots    []seatedBot
	game    func(sim.Deal, func(sim.Frame)) (sim.Result, error)
	metrics []int64

	forfeit *forfeit // of the last game, or nil
}

type forfeit struct {
	*external.Fault
	bot seatedBot
}

func (r *referee) play(deal sim.Deal, record func(sim.Frame)) (result sim.Result, err error) {
	r.forfeit = nil
	begun := 0
	for ; begun < len(r.bots) && r.forfeit == nil; begun++ {
		if err := r.judge(r.bots[begun], r.bots[begun].Begin(deal)); err != nil {
			return result, err
		}
	}
	if r.forfeit == nil {
		if result, err = r.game(deal, record); err != nil {
			if err := r.blame(err); err != nil {
				return result, err
			}
		}
	}
	for _, bot := range r.bots[:begun] {
		result = r.ruling(result)
		if err := r.judge(bot, bot.End(result.Winners, r.endName(result))); err != nil {
			return result, err
		}
	}
	result = r.ruling(result)
	if r.forfeit != nil {
		clear(r.metrics)
		r.announce(deal, result, record)
	}
	if record != nil { // replays are picked, so they form no streak
		return result, nil
	}
	return result, r.countStreaks()
}

// judge notes a bot's fault as the forfeit, unless the game has one already, and
// returns any other error.
func (r *referee) judge(bot seatedBot, err error) error {
	fault, ok := errors.AsType[*external.Fault](err)
	if !ok || fault.Starting {
		return err
	}
	r.forfeit = cmp.Or(r.forfeit, &forfeit{fault, bot})
	return nil
}

// blame is judge for an error with which the game was abandoned.
func (r *referee) blame(err error) error {
	failed, ok := errors.AsType[*sim.SideError](err)
	i := slices.IndexFunc(r.bots, func(bot seatedBot) bool { return ok && bot.side == failed.Side })
	if i < 0 {
		return err
	}
	if errors.Is(err, sim.ErrIllegal) || errors.Is(err, sim.ErrMalformed) {
		err = r.bots[i].Refuse(err)
	}
	return r.judge(r.bots[i], err)
}

// ruling returns the result of the game as played, unless it was forfeited.
func (r *referee) ruling(played sim.Result) sim.Result {
	if r.forfeit == nil {
		return played
	}
	return sim.Result{End: len(r.info.Ends) + r.forfeit.Cause, Winners: r.seated &^ sim.Only(r.forfeit.bot.side)}
}

func (r *referee) endName(result sim.Result) string {
	if own := len(r.info.Ends); result.End >= own {
		return external.Forfeits[result.End-own]
	}
	return r.info.Ends[result.End]
}

// announce puts the forfeit in the bot's log, and in the replay if there is one.
func (r *referee) announce(deal sim.Deal, result sim.Result, record func(sim.Frame)) {
	f := r.forfeit
	side := r.info.Sides[f.bot.side].Name
	f.bot.Log.Note(fmt.Sprintf("forfeited game %d as %s, since it %s", deal.Game, side, f.What))
	if record == nil {
		return
	}
	record(sim.Frame{
		Event: struct {
			Event  string `json:"event"`
			Side   string `json:"side"`
			Reason string `json:"reason"`
			Detail string `json:"detail"`
		}{"forfeit", side, r.endName(result), f.What},
		Show: func(viewer int) sim.Picture {
			if viewer != sim.Everyone && viewer != f.bot.side {
				return sim.Picture{Caption: side + " forfeits."}
			}
			picture := sim.Picture{Caption: fmt.Sprintf("%s forfeits: %s %s.", side, f.Command, f.What)}
			if f.Stderr != "" {
				picture.Text = "Its standard error ends:\n" + f.Stderr
			}
			return picture
		},
	})
}

// countStreaks counts for each process, which catches a bot that fails in one cell
// while other workers play others, and for each command, so that many workers do
// not put off the end.
func (r *referee) countStreaks() error {
	if r.forfeit == nil {
		for _, bot := range r.bots {
			bot.program.streak = 0
			bot.program.shared.streak.Store(0)
		}
		return nil
	}
	p := r.forfeit.bot.program
	p.streak++
	if max(int(p.shared.streak.Add(1)), p.streak) < maxStreak {
		return nil
	}
	p.streak = 0
	p.shared.streak.Store(0)
	return fmt.Errorf("a bot forfeited %d games in a row, counting all cells, the last as %s (%s): %w",
		maxStreak, r.info.Sides[r.forfeit.bot.side].Name, external.Forfeits[r.forfeit.Cause], r.forfeit.Fault)
}
