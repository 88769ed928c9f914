package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/nats-io/nats.go"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/journal"
)

// protocol must rise whenever a block, an outcome or a message below changes
// its form or its meaning. The subjects, and the fields of a call and a status,
// must stay, since they are how two versions find out that they differ.
const protocol = 3

const (
	beat = time.Second
	// After missedBeats, a worker or coordinator that has said nothing is taken
	// for dead, and JetStream hands a silent worker's block to another.
	missedBeats = 5
	// A block that this many workers took, and none answered, kills workers.
	// Fewer would blame it for the bad luck of machines that come and go.
	maxDeliveries = 5
	// pullTime is how long a request for a block stands. A frozen worker's requests,
	// one for each idle core, must lapse before its blocks are handed out again, or
	// they would take those too and use up their deliveries.
	pullTime = (missedBeats - 2) * beat
	// retryPause keeps a loop from spinning while the server or a queue is away.
	retryPause = beat / 5

	maxMessage = 1 << 30 // bytes of JSON in a block or a reply
	headerRoom = 512     // bytes of a NATS message that its headers may need
)

const (
	callSubject  = "sweep.call"  // coordinators to all workers
	helloSubject = "sweep.hello" // a new worker asks for the calls at once
)

// A runID names one coordinator's life. It is one token of a subject.
type runID string

const idLength = 16

func newID() string { return rand.Text()[:idLength] }

func validID(id string) bool {
	return len(id) == idLength && strings.Trim(id, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

func (r runID) blocks() string   { return "sweep.blocks." + string(r) }
func (r runID) replies() string  { return "sweep.replies." + string(r) }
func (r runID) statuses() string { return "sweep.status." + string(r) }
func (r runID) alive() string    { return "sweep.alive." + string(r) }

// A call says that a run wants workers.
type call struct {
	Protocol int   `json:"protocol"`
	Run      runID `json:"run"`
	Done     bool  `json:"done,omitempty"`
}

// A status is a worker's answer to a call.
type status struct {
	Protocol int    `json:"protocol"`
	ID       string `json:"id"`
	Name     string `json:"name"`
	Cores    int    `json:"cores"`
	// Refusal says why the worker plays no more of this run, and Failed that it
	// tried to.
	Refusal string `json:"refusal,omitempty"`
	Failed  bool   `json:"failed,omitempty"`
	Leaving bool   `json:"leaving,omitempty"`
}

// A blockMessage is a block, with the scenarios by which its worker is to be compared with
// the others; see [controls].
type blockMessage struct {
	runner.Block
	Controls []*experiment.Scenario `json:"controls,omitempty"`
	// Writes has the files that the run's programs are known to write, which are no part of them.
	Writes []string `json:"writes,omitempty"`
	// Files has their hashes, if they are few, so that a worker can say in which it differs.
	Files map[string]string `json:"files,omitempty"`
	// Trial asks only for trial games, to find those files. Until they are found the two
	// copies of a folder cannot be compared, and are not.
	Trial bool `json:"trial,omitempty"`
}

// A reply is what a worker made of a block. An empty one gives it back.
type reply struct {
	Outcome *runner.Outcome   `json:"outcome,omitempty"`
	Error   *runner.GameError `json:"error,omitempty"`
	// Deadly says that the block has used up its deliveries.
	Deadly bool `json:"deadly,omitempty"`

	Worker   string           `json:"worker,omitempty"` // its name
	Controls journal.Controls `json:"controls,omitempty"`
	// Doubts has what the worker has found of commands that do not repeat.
	Doubts map[string]string `json:"doubts,omitempty"`
	// Writes answers a Trial.
	Writes []string `json:"writes,omitempty"`
}

// The headers of blocks and replies. A ticket numbers one attempt at a block. A
// reply comes in as many parts as the server's limit on a message demands.
const (
	ticketHeader = "Sweep-Ticket"
	ackHeader    = "Sweep-Ack" // where to acknowledge the block, which no client may give as a reply subject
	offsetHeader = "Sweep-Offset"
	sizeHeader   = "Sweep-Size"
)

// Neither constructor can fail with these options.
var (
	compressor, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithLowerEncoderMem(true))
	expander, _   = zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxMessage))
)

func pack[T blockMessage | reply](v *T) ([]byte, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	if len(data) > maxMessage {
		return nil, fmt.Errorf("a message of %d MiB passes the limit of %d MiB; compare fewer agents, or name a baseline", len(data)>>20, maxMessage>>20)
	}
	return compressor.EncodeAll(data, nil), nil
}

func unpack[T blockMessage | reply](packed []byte) (*T, error) {
	data, err := expander.DecodeAll(packed, nil)
	if err != nil {
		return nil, err
	}
	v := new(T)
	return v, json.Unmarshal(data, v)
}

// split cuts a packed reply into messages with at most room bytes of data.
func split(packed []byte, ticket, ack string, room int) (parts []*nats.Msg) {
	for offset := 0; offset < len(packed); offset += room {
		parts = append(parts, &nats.Msg{
			Header: nats.Header{
				ticketHeader: {ticket}, ackHeader: {ack},
				offsetHeader: {strconv.Itoa(offset)}, sizeHeader: {strconv.Itoa(len(packed))},
			},
			Data: packed[offset:min(len(packed), offset+room)],
		})
	}
	return parts
}

// join adds a part to those before it, and passes over one that is out of turn.
func join(before []byte, part *nats.Msg) (joined []byte, whole bool) {
	size, err := strconv.Atoi(part.Header.Get(sizeHeader))
	if err != nil || size > maxMessage || part.Header.Get(offsetHeader) != strconv.Itoa(len(before)) {
		return before, false
	}
	joined = append(before, part.Data...)
	return joined, len(joined) >= size
}

// tell sends a message that is repeated every beat, or whose loss a silence
// makes up for, so it reports no failure.
func tell[T call | status](nc *nats.Conn, subject string, message T) {
	data, _ := json.Marshal(message)
	_ = nc.Publish(subject, data)
}

// pause reports whether d went by before ctx ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
