package program

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/sim"
)

const maxReplay = 64 << 20 // bytes of frames in one game

// A Seat is who plays one side of an external game: one of its own policies, a
// bot, a person, or nobody.
type Seat struct {
	Policy string
	Params sim.Values
	Bot    *Bot
	// Person is given the text of a position and of each move, and returns a move's index.
	Person func(position string, moves []string) (int, error)

	searcher *kit.Searcher // for the policy search, in a game with a kit
}

// isAsked reports whether the game asks sweep for the seat's moves, and lists them.
func (s *Seat) isAsked() bool { return s.Bot != nil || s.Person != nil }

// A Table is an external game's program, set up for one cell.
type Table struct {
	program *Program
	info    *sim.Info
	seats   []Seat
	play    playMessage
	results *resultReader
	queue   queue
	// seatingErr says why a search cannot play its seat.
	seatingErr error
}

// NewTable takes a seat for each side. Story, unless it is nil, asks for facts and events,
// and gets those of each game.
func NewTable(p *Program, game *experiment.ExternalGame, settings sim.Values, seats []Seat, story *sim.Story) *Table {
	t := &Table{program: p, info: &game.Info, seats: seats, results: newResultReader(game, seats, story)}
	t.play.settings = game.Spell(settings)
	for side, seat := range seats {
		if t.results.seated.Has(side) {
			t.play.seat(side, game.Info.Sides[side].Name, seat)
		}
		if game.Command.Kit != "" && seat.Policy == kit.Search && t.seatingErr == nil {
			t.seats[side].searcher, t.seatingErr = kit.NewSearcher(t.info, settings, t.results.seated, side, seat.Params)
		}
	}
	if game.Command.Kit != "" && game.Info.NoWinners {
		t.play.aim = append([]byte(`,"aim":`), experiment.CompactJSON(kit.Aim(t.info))...)
	}
	return t
}

// Metrics returns those of the last game.
func (t *Table) Metrics() []int64 { return t.results.metrics }

// Play plays one deal, passing its frames to record unless that is nil. As with
// [sim.Match.Play], a bot's failure is a [sim.SideError].
func (t *Table) Play(deal sim.Deal, record func(sim.Frame)) (sim.Result, error) {
	result, err := t.playOrRecall(deal, record)
	fault, isFault := errors.AsType[*Fault](err)
	if isFault && !fault.Starting && fault.Command == t.program.Command && kit.Named(fault.Command.Kit) == nil {
		fault.What = fmt.Sprintf(`(sent "seed": %d) %s`, narrow(deal.SetupSeed()), fault.What)
	}
	return result, err
}

func (t *Table) playOrRecall(deal sim.Deal, record func(sim.Frame)) (sim.Result, error) {
	if record == nil {
		if game, ok := t.playedAhead(deal); ok {
			copy(t.results.metrics, game.metrics)
			return game.result, game.err
		}
	}
	p := t.program
	if err := cmp.Or(t.beginSearches(deal), p.Start()); err != nil {
		return sim.Result{}, err
	}
	return t.converse(t.play.encode(p.next("play"), deal, record != nil, t.results.story != nil), record)
}

func (t *Table) converse(message []byte, record func(sim.Frame)) (sim.Result, error) {
	p := t.program
	left, recorded := p.Command.Timeout, 0
	for {
		var answer playAnswer
		line, err := p.ask(message, left, &answer)
		if err != nil {
			return sim.Result{}, err
		}
		message, left = nil, p.process.left

		var result sim.Result
		switch {
		case answer.Frame != nil && answer.Ask != nil, answer.End != "" && (answer.Frame != nil || answer.Ask != nil):
			err = errors.New("which does two things; give each frame, each ask and the result a line of its own")
		case answer.Search != nil && p.Command.Kit != "":
			message, err = t.search(answer.Search)
			if err != nil {
				return result, err
			}
		case answer.Ask != nil:
			err = t.checkAsk(answer.Ask)
			if err != nil {
				break
			}
			message, err = t.relay(answer.Ask)
			if err != nil {
				// Ending the process spares every game a way to abandon play.
				p.Kill()
				return result, err
			}
		case answer.Frame == nil:
			result, err = t.results.read(&answer)
			if err == nil {
				p.showResult(result, t.Metrics())
				return result, nil
			}
		case record == nil:
		case recorded > maxReplay:
			err = fmt.Errorf("after %d MiB of frames, which is the limit for a game", maxReplay>>20)
		default:
			recorded += len(line)
			err = t.recordFrame(answer.Frame, record)
		}
		if err != nil {
			return result, p.malformed(line, err)
		}
	}
}

func (t *Table) checkAsk(ask *askAnswer) error {
	if side := t.info.SideIndex(ask.Side); side < 0 || !t.seats[side].isAsked() {
		return fmt.Errorf(`but no bot plays %.100q; ask only for a side that has "bot": true`, ask.Side)
	}
	if len(ask.Moves) == 0 {
		return errors.New(`which offers no "moves"; list at least one`)
	}
	return nil
}

// relay gets a bot's move, and returns the message that gives it to the game in
// the game's own spelling.
func (t *Table) relay(ask *askAnswer) ([]byte, error) {
	side, moves := t.info.SideIndex(ask.Side), experiment.CompactJSON(ask.Moves)
	if person := t.seats[side].Person; person != nil {
		index, err := person(ask.forPerson())
		return experiment.CompactJSON(movedMessage{header{t.program.sent.ID, "moved"}, ask.Moves[index], index}), err
	}
	t.program.show(ask.View)
	t.program.show(moves)
	move, err := t.seats[side].Bot.Move(ask.View, moves)
	if err != nil {
		return nil, &sim.SideError{Side: side, Err: err}
	}
	index := slices.IndexFunc(ask.Moves, func(legal json.RawMessage) bool { return bytes.Equal(legal, move) })
	if index < 0 {
		move = canonical(move)
		index = slices.IndexFunc(ask.Moves, func(legal json.RawMessage) bool { return bytes.Equal(canonical(legal), move) })
	}
	if index < 0 {
		return nil, &sim.SideError{Side: side, Err: sim.ErrIllegal}
	}
	return experiment.CompactJSON(movedMessage{header{t.program.sent.ID, "moved"}, ask.Moves[index], index}), nil
}

// forPerson returns the game's own text for its position and moves, or else their JSON.
func (ask *askAnswer) forPerson() (position string, moves []string) {
	if json.Unmarshal(ask.Labels, &moves) != nil || len(moves) != len(ask.Moves) {
		moves = nil
		for _, move := range ask.Moves {
			moves = append(moves, textOf(move))
		}
	}
	return cmp.Or(textOf(ask.Text), textOf(ask.View)), moves
}

func (t *Table) recordFrame(f *frameAnswer, record func(sim.Frame)) error {
	for _, name := range slices.Sorted(maps.Keys(f.Views)) {
		if t.info.SideIndex(name) < 0 {
			return fmt.Errorf(`whose "views" has %.100q, which is not a side`, name)
		}
	}
	frame := sim.Frame{Show: func(viewer int) sim.Picture {
		seen := f.pictureAnswer
		if viewer != sim.Everyone && f.Views != nil {
			seen = f.Views[t.info.Sides[viewer].Name]
		}
		return sim.Picture{Caption: seen.Caption, Text: seen.Text}
	}}
	// A frame with no event still gets a line in a JSON transcript.
	frame.Event = struct {
		Event string `json:"event"`
		pictureAnswer
	}{"frame", f.pictureAnswer}
	if f.Event != nil {
		frame.Event = f.Event
	}
	record(frame)
	return nil
}
