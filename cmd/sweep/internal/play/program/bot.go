package program

import (
	"encoding/json"
	"errors"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// A Bot is a program in one seat of one cell.
type Bot struct {
	*Program
	// Lapse is the latest fault that fell between games, and so forfeited none.
	Lapse *Fault

	info  *sim.Info
	side  int
	start startMessage
	moved []byte // the latest move
}

// NewBot seats a program. The settings are those that its side may know, as
// [Game.Spell] gives them.
func NewBot(p *Program, info *sim.Info, seated sim.Sides, side int, settings json.RawMessage, params sim.Values) *Bot {
	return &Bot{Program: p, info: info, side: side, start: startMessage{
		Game: info.Name, Side: info.Sides[side].Name, Sides: sideNames(info, seated),
		Settings: settings, Params: object(params),
	}}
}

func sideNames(info *sim.Info, sides sim.Sides) []string {
	names := []string{}
	for i, side := range info.Sides {
		if sides.Has(i) {
			names = append(names, side.Name)
		}
	}
	return names
}

// Begin starts a game.
func (b *Bot) Begin(deal sim.Deal) error {
	used := b.process != nil
	if err := b.Start(); err != nil {
		return err
	}
	b.start.header, b.start.Number, b.start.Seed = b.next("start"), deal.Game, narrow(deal.SideSeed(b.side))
	_, err := b.ask(experiment.CompactJSON(&b.start), b.Command.Timeout, &envelope{})
	// This may be left over from the game before. Which game follows which depends
	// on the workers, so only a new process can be held to account.
	if fault, ok := errors.AsType[*Fault](err); ok && used && fault.Cause != experiment.ByTimeout {
		err = b.Begin(deal)
		if err == nil {
			b.Lapse = fault
			b.Log.Note("restarted between games, since it " + fault.What)
		}
	}
	return err
}

// Move asks for a move, which is for the caller to judge.
func (b *Bot) Move(view, moves json.RawMessage) (json.RawMessage, error) {
	var answer moveAnswer
	line, err := b.ask(experiment.CompactJSON(moveMessage{b.next("move"), view, moves}), b.Command.Timeout, &answer)
	if err != nil {
		return nil, err
	}
	if answer.Move == nil {
		return nil, b.malformed(line, errors.New(`which has no "move"`))
	}
	b.moved = answer.Move
	b.show(answer.Move)
	return answer.Move, nil
}

// Refuse returns the fault of the latest move, given why the game would not take
// it: an error that wraps [sim.ErrIllegal] or [sim.ErrMalformed].
func (b *Bot) Refuse(why error) error {
	const advice = `answer with one of "moves"`
	if errors.Is(why, sim.ErrMalformed) {
		return b.fail(experiment.ByMalformed, "made the %v; %s", why, advice)
	}
	// The process is still in step, so it is spared a restart.
	return &Fault{Command: b.Command, Cause: experiment.ByIllegal, What: "made the illegal move " + quote(b.moved) + "; " + advice, Stderr: b.process.stderr.String()}
}

// End gives the result, unless a fault has ended the process. Waiting for the
// answer keeps whatever else the bot wrote in this game out of the next.
func (b *Bot) End(winners sim.Sides, end string) error {
	if b.process == nil {
		return nil
	}
	_, err := b.ask(experiment.CompactJSON(endMessage{b.next("end"), sideNames(b.info, winners), end}), b.Command.Timeout, &envelope{})
	return err
}
