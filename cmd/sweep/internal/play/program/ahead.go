package program

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"sweep/sim"
)

// This file plays several games for one exchange, since waking a process costs more than a quick
// game does. A kit is sent a batch, and any other program its next plays early. All answers are
// read at once and queued, so none is left in the pipe when play stops.

const (
	// firstBatch and maxBatch count games. A kit gives back those that it has no time for.
	firstBatch, maxBatch = 64, 1024
	// maxEarlyBytes fits in a pipe on any system, so that a write never waits for a program
	// that is itself waiting to write.
	maxEarlyBytes = 4096
	// earlyTime is how long a group of plays may take, and still be followed by a larger one.
	earlyTime = 5 * time.Millisecond
)

// A playedGame has a result or an error.
type playedGame struct {
	result  sim.Result
	metrics []int64
	err     error
}

// A queue holds the games that were played ahead.
type queue struct {
	games []playedGame
	next  sim.Deal // that of the first game
	last  int64    // the number up to which games are wanted
	size  int      // of the next group
}

// Expect says that the next games to be played are numbered in order, up to last.
func (t *Table) Expect(last int64) {
	needsSweep := func(seat Seat) bool { return seat.Bot != nil || seat.searcher != nil }
	// A fault is checked by playing its game again, which only a repeatable program bears.
	if !slices.ContainsFunc(t.seats, needsSweep) && t.results.story == nil && !t.program.Command.Unrepeatable {
		t.queue.last = last
	}
}

// playedAhead returns a deal's game, if that can be played together with others.
func (t *Table) playedAhead(deal sim.Deal) (game playedGame, ok bool) {
	q := &t.queue
	if len(q.games) == 0 || q.next != deal {
		q.games = nil
		if deal.Game >= q.last || t.program.oneAtATime {
			return game, false
		}
		t.playGroup(deal, int(min(q.last-deal.Game+1, maxBatch)))
		if len(q.games) == 0 {
			return game, false
		}
	}
	game, q.games = q.games[0], q.games[1:]
	q.next = sim.Deal{Seed: deal.Seed, Game: deal.Game + 1}
	return game, true
}

// playGroup fills the queue with at most so many games, from a first.
func (t *Table) playGroup(first sim.Deal, most int) {
	play := t.sendEarly
	if t.program.Command.Kit != "" {
		play = t.sendBatch
	}
	err := t.program.Start()
	if err == nil {
		err = play(first, most)
	}
	if fault, ok := errors.AsType[*Fault](err); ok && !fault.Certain && !fault.Starting {
		// The fault may be another game's, or come of reading more than a line at a time.
		t.program.oneAtATime = true
	} else if err != nil {
		t.queue.games = append(t.queue.games, playedGame{err: err})
	}
}

func (t *Table) enqueue(result sim.Result) {
	t.queue.games = append(t.queue.games, playedGame{result: result, metrics: slices.Clone(t.results.metrics)})
}

func (t *Table) sendEarly(deal sim.Deal, most int) error {
	p, q, began := t.program, &t.queue, time.Now()
	var lines []byte
	var sent []header
	for len(sent) < min(most, q.size) {
		line := t.play.encode(p.next("play"), deal, false, false)
		if len(lines)+len(line) >= maxEarlyBytes {
			break
		}
		lines = append(append(lines, line...), '\n')
		sent = append(sent, p.sent)
		deal.Game++
	}
	for i, header := range sent {
		p.sent = header
		var message []byte
		if i == 0 {
			message = lines[:len(lines)-1]
		}
		result, err := t.converse(message, nil)
		if err != nil {
			return err
		}
		t.enqueue(result)
	}
	q.size = max(2, 2*len(sent))
	if time.Since(began) > earlyTime {
		q.size = max(1, len(sent)/2)
	}
	return nil
}

func (t *Table) sendBatch(first sim.Deal, most int) error {
	p, q := t.program, &t.queue
	count := min(most, max(q.size, firstBatch))
	var answer struct {
		envelope
		Results []json.RawMessage `json:"results"`
	}
	line, err := p.ask(t.play.encodeDeals(p.next("batch"), first, count), p.Command.Timeout, &answer)
	if err != nil {
		return err
	}
	if len(answer.Results) == 0 || len(answer.Results) > count {
		return p.malformed(line, errors.New(`which needs "results", for one or more of the deals`))
	}
	q.size = 2 * len(answer.Results)
	// A quick game has few different results, and reading one costs as much as playing it.
	read := map[string]playedGame{}
	for _, text := range answer.Results {
		if game, known := read[string(text)]; known {
			q.games = append(q.games, game)
			continue
		}
		var one playAnswer
		if err := json.Unmarshal(text, &one); err != nil {
			return p.malformed(text, err)
		}
		if err := p.reported(&one.envelope); err != nil {
			return err
		}
		result, err := t.results.read(&one)
		if err != nil {
			return p.malformed(text, err)
		}
		t.enqueue(result)
		read[string(text)] = q.games[len(q.games)-1]
	}
	return nil
}
