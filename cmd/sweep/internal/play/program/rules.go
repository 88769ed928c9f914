package program

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/sim"
)

// This file has what only a game with a kit is asked. docs/games/kits.md gives the messages.

// randomGames is how many games a kit plays to find its kinds of move, or to check its rules.
const randomGames = 30

// Describe starts a kit, and returns what it says of its rules.
func (p *Program) Describe() (kit.Description, error) {
	c := p.Command
	if c.Kit != kit.Own {
		file := resolve(folderOf(c, p.base), c.Words[len(c.Words)-1])
		if _, err := os.Stat(file); err != nil {
			return kit.Description{}, fmt.Errorf("there is no file %s; paths start from the experiment file's folder, or from dir", file)
		}
		if _, err := Find(c, p.base); err != nil {
			return kit.Description{}, fmt.Errorf(`the rules need an interpreter, and %w as command = ["..."]`, err)
		}
	}
	err := p.Start()
	return p.description, err
}

// Kinds returns the kinds of move that each side has in some random games, by its name.
func (t *Table) Kinds() (map[string][]string, error) {
	var answer struct {
		envelope
		Kinds map[string][]string `json:"kinds"`
	}
	err := t.askOfRandomGames("kinds", sim.Deal{Seed: 1, Game: 1}, &answer)
	return answer.Kinds, err
}

// CheckRules has the kit test the rules in some random games. Its notes follow "it".
func (t *Table) CheckRules(seed uint64) (notes []string, err error) {
	var answer struct {
		envelope
		Notes []string `json:"notes"`
	}
	err = t.askOfRandomGames("check", sim.Deal{Seed: seed, Game: 1}, &answer)
	return answer.Notes, err
}

func (t *Table) askOfRandomGames(messageType string, first sim.Deal, into answer) error {
	p := t.program
	if err := p.Start(); err != nil {
		return err
	}
	_, err := p.ask(t.play.encodeDeals(p.next(messageType), first, randomGames), randomGames*p.Command.Timeout, into)
	return err
}

// beginSearches readies each seat of the policy search for a game.
func (t *Table) beginSearches(deal sim.Deal) error {
	for _, seat := range t.seats {
		if seat.searcher != nil {
			seat.searcher.Begin(deal)
		}
	}
	return t.seatingErr
}

// search answers a kit's request for a move. As with a bot, its time is not the game's, and
// each advance has the whole of the timeout.
func (t *Table) search(request json.RawMessage) (moved []byte, err error) {
	p, line := t.program, []byte(request)
	exchange := func(steps [][]int64) ([][]float64, error) {
		var answer struct {
			envelope
			Stops [][]float64 `json:"stops"`
		}
		var err error
		line, err = p.ask(experiment.CompactJSON(advanceMessage{header{p.sent.ID, "advance"}, steps}), p.Command.Timeout, &answer)
		return answer.Stops, err
	}
	var ask kit.Ask
	if err := json.Unmarshal(request, &ask); err != nil {
		return nil, p.malformed(line, err)
	}
	for _, seat := range t.seats {
		if seat.searcher == nil || !seat.searcher.Answers(ask) {
			continue
		}
		index, err := seat.searcher.Choose(ask, exchange)
		if errors.Is(err, kit.ErrStops) {
			return nil, p.malformed(line, err)
		}
		return experiment.CompactJSON(movedMessage{header: header{p.sent.ID, "moved"}, Index: index}), err
	}
	return nil, p.malformed(line, errors.New(`which needs the number of a "side" that search plays, and a "count" of its moves`))
}
