package sim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Remote plays a side without knowing the game's Go types: a bot, or a person.
// It returns its move as JSON. An error abandons the game.
type Remote func(*Turn) (json.RawMessage, error)

// A Turn is a request for one move, valid until the [Remote] returns.
type Turn struct {
	// JSON returns the side's view, and an array of its legal moves.
	JSON func() (view, moves json.RawMessage)
	// Prompt returns the view and the question, for a person.
	Prompt func() string
	// Parse turns a person's answer into a legal move, or says what is wrong.
	Parse func(typed string) (json.RawMessage, error)
}

// A question is the typed state behind a [Turn].
type question[V any, M comparable] struct {
	game  *Game[V, M]
	view  *V
	moves []M
}

func remoteAgent[V any, M comparable](game *Game[V, M], p *Play[V, M], side int, remote Remote) Agent[V, M] {
	q := &question[V, M]{game: game, moves: []M{}}
	turn := &Turn{JSON: q.json, Prompt: q.prompt, Parse: q.parse}
	return Agent[V, M]{Act: func(view *V) (move M) {
		q.view, q.moves = view, game.Moves(view, q.moves[:0])
		answer, err := remote(turn)
		if err == nil {
			move, err = decodeMove[M](answer)
		}
		if err != nil {
			panic(&SideError{Side: side, Err: err})
		}
		if !q.allows(move) {
			p.Illegal(side, move)
		}
		return move
	}}
}

func (q *question[V, M]) allows(move M) bool {
	return q.game.AnyMove || slices.Contains(q.moves, move)
}

func (q *question[V, M]) json() (view, moves json.RawMessage) {
	// Encoding each move alone keeps a move that is a byte from becoming base64.
	moves = append(moves, '[')
	for i := range q.moves {
		if i > 0 {
			moves = append(moves, ',')
		}
		moves = append(moves, encode(&q.moves[i])...)
	}
	return encode(q.view), append(moves, ']')
}

func (q *question[V, M]) prompt() string {
	if q.game.Prompt != nil {
		return q.game.Prompt(q.view)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n", encode(q.view))
	for i := range q.moves {
		fmt.Fprintf(&b, "  %d  %s\n", i+1, encode(&q.moves[i]))
	}
	return b.String() + "Your move, by number: "
}

func (q *question[V, M]) parse(typed string) (json.RawMessage, error) {
	if q.game.Parse == nil {
		n, err := strconv.Atoi(strings.TrimSpace(typed))
		if err != nil {
			n = 1 + slices.IndexFunc(q.moves, func(move M) bool {
				return strings.EqualFold(strings.Trim(string(encode(&move)), `"`), strings.Trim(typed, ` "`))
			})
		}
		if n < 1 || n > len(q.moves) {
			return nil, fmt.Errorf("type a number from 1 to %d", len(q.moves))
		}
		return encode(&q.moves[n-1]), nil
	}
	move, err := q.game.Parse(q.view, typed)
	if err != nil {
		return nil, err
	}
	if !q.allows(move) {
		return nil, errors.New("that move is not legal now")
	}
	return encode(&move), nil
}

// encode panics on failure, since a view or move that cannot be JSON is a fault
// in the game and not in whoever is playing it.
func encode[T any](v *T) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

func decodeMove[M comparable](data json.RawMessage) (M, error) {
	var move *M
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&move)
	if err == nil && move == nil {
		err = errors.New("null is not a move")
	}
	if err != nil {
		return *new(M), fmt.Errorf("%w %.200s: %v", ErrMalformed, data, err)
	}
	return *move, nil
}
