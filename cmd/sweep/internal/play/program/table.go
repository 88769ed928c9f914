package program

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
)

const maxReplay = 64 << 20 // bytes of frames in one game

// A Seat is who plays one side of an external game: one of its own policies, a
// bot, or nobody.
type Seat struct {
	Policy string
	Params sim.Values
	Bot    *Bot
}

// A Table is an external game's program, set up for one cell.
type Table struct {
	// Metrics holds the last game's metrics.
	Metrics []int64
	// Story, if set, asks for facts and events, and holds those of the last game.
	Story *sim.Story

	program *Program
	info    *sim.Info
	seats   []Seat
	seated  sim.Sides
	ranked  bool
	play    playMessage
}

func seatedSides(seats []Seat) (seated sim.Sides) {
	for side, seat := range seats {
		if seat.Policy != "" || seat.Bot != nil {
			seated |= sim.Only(side)
		}
	}
	return seated
}

// NewTable takes a seat for each side.
func NewTable(p *Program, game *experiment.ExternalGame, settings sim.Values, seats []Seat) *Table {
	info := &game.Info
	t := &Table{Metrics: make([]int64, len(info.Metrics)), program: p, info: info, seats: seats, seated: seatedSides(seats), ranked: game.Ranked}
	t.play.settings = game.Spell(settings)
	for side, seat := range seats {
		if t.seated.Has(side) {
			t.play.seat(side, info.Sides[side].Name, seat)
		}
	}
	return t
}

// Play plays one deal, passing its frames to record unless that is nil. As with
// [sim.Match.Play], a bot's failure is a [sim.SideError].
func (t *Table) Play(deal sim.Deal, record func(sim.Frame)) (sim.Result, error) {
	p := t.program
	if err := p.Start(); err != nil {
		return sim.Result{}, err
	}
	result, err := t.converse(t.play.spell(p.next("play").ID, deal, record != nil, t.Story != nil), record)
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Command == p.Command {
		fault.What = fmt.Sprintf(`(sent "seed": %d) %s`, narrow(deal.SetupSeed()), fault.What)
	}
	return result, err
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
			result, err = t.readResult(&answer)
			if err == nil {
				if p.Watch != nil {
					p.Watch(fmt.Append(nil, result, t.Metrics))
				}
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
	if side := t.info.SideIndex(ask.Side); side < 0 || t.seats[side].Bot == nil {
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

func (t *Table) readResult(answer *playAnswer) (result sim.Result, err error) {
	var winners []string
	placesAlone := answer.Winners == nil && textOf(answer.Places) != ""
	if !t.info.NoWinners && !placesAlone && json.Unmarshal(answer.Winners, &winners) != nil {
		return result, errors.New(`which needs "winners": an array of sides' names, empty if nobody won`)
	}
	for _, name := range winners {
		side := t.info.SideIndex(name)
		if side < 0 || !t.seated.Has(side) {
			return result, cannotWin(t.info, t.seated, name)
		}
		result.Winners |= sim.Only(side)
	}
	if t.ranked || placesAlone {
		if err := addPlaces(&result, t.info, t.seated, answer.Places); err != nil {
			return result, err
		}
	}
	result.End = slices.Index(t.info.Ends, answer.End)
	if result.End < 0 {
		return result, fmt.Errorf(`whose "end" should be one of %q, as listed under [external]`, t.info.Ends)
	}
	for i, metric := range t.info.Metrics {
		t.Metrics[i], err = readMetric(metric, answer.Metrics[metric.Name])
		if err != nil {
			return result, err
		}
	}
	if t.Story != nil {
		return result, answer.storyAnswer.read(t.info, t.Story)
	}
	return result, nil
}

func cannotWin(info *sim.Info, seated sim.Sides, name string) error {
	return fmt.Errorf("but %.100q cannot win; the sides in this game are %q", name, sideNames(info, seated))
}

// readMetric counts a value in units of the metric's last decimal.
func readMetric(metric sim.Metric, value json.RawMessage) (int64, error) {
	switch string(value) {
	case "null":
		return sim.Null, nil
	case "true":
		value = json.RawMessage("1")
	case "false":
		value = json.RawMessage("0")
	}
	x, err := strconv.ParseFloat(string(value), 64)
	if errors.Is(err, strconv.ErrSyntax) && value != nil {
		return 0, fmt.Errorf(`whose "metrics" has no number for %q, but %s; send it as a JSON number`, metric.Name, quote(value))
	} else if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf(`whose "metrics" has no number for %q; every game must give every metric listed under [external], or null for it`, metric.Name)
	}
	if math.IsNaN(x) {
		return 0, fmt.Errorf("whose %q is not a number; give null for a metric that does not apply", metric.Name)
	}
	scale := math.Pow10(metric.Decimals)
	x = math.Round(x * scale)
	if math.Abs(x) > tally.MaxValue {
		return 0, fmt.Errorf("whose %q is beyond ±%.3g, the limit with %d decimals; scale it down, or give it fewer with metrics = { NAME = DECIMALS }",
			metric.Name, tally.MaxValue/scale, metric.Decimals)
	}
	return int64(x), nil
}
