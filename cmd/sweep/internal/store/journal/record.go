// Package journal keeps finished blocks in journals, and finds those that a run
// can reuse. A journal is JSON Lines, is only ever appended to, and has one writer.
//
// A [Store] reads only each line's [Header] when it is opened, and keeps the line's place
// as an [Entry]. [Cover] picks the entries that answer a span of games, and [Store.Read]
// gives each one's [Record]. Besides games there are notes ([Store.Get], [Store.Put]), and
// marks that say which games still count (marks.go).
package journal

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	fastjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"sweep/cmd/sweep/internal/model/tally"
)

// Version is the format of journal lines.
const Version = 1

// The kinds of record. Readers pass over any that they do not know.
const (
	KindBlock = "block" // a scenario's tally
	KindPair  = "pair"  // the sums of per-deal differences between agents
	kindNote  = "note"  // something that a study decided

	// These are the marks. The key of the middle three is a code.
	kindFresh    = "fresh"    // earlier records with this key are not to be reused
	kindAlias    = "alias"    // see [Store.Alias]
	kindRetire   = "retire"   // see [Store.Retire]
	kindAside    = "aside"    // see [Store.SetAside]
	kindFinished = "finished" // see [Store.Finish]
	kindChecked  = "checked"  // see [Store.Checkpoint]
)

// A Header says what a record is about.
type Header struct {
	Version int    `json:"v"`
	Kind    string `json:"kind"`
	Key     string `json:"key,omitempty"`  // what was played
	Code    string `json:"code,omitempty"` // the identity of the code that played it
	tally.Span
	// Retry marks a block in which a bot timed out or crashed, which the next run plays again.
	Retry bool `json:"retry,omitempty"`
}

// A Record is one line of a journal.
type Record struct {
	Header
	Tally *tally.Tally `json:"tally,omitempty"`
	// Prints has the tally.Prints of a block's first games. It may be empty.
	Prints []byte          `json:"prints,omitempty"`
	Paired *tally.Paired   `json:"moments,omitempty"`
	Note   json.RawMessage `json:"note,omitempty"`
}

// A line is {"crc":"XXXXXXXX", followed by the record's fields. The checksum
// covers everything after that comma, less the newline.
const checksumLength = len(`{"crc":"XXXXXXXX",`)

func checksum(fields []byte) string {
	sum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(fields))
	return `{"crc":"` + hex.EncodeToString(sum) + `",`
}

func (r *Record) encode() ([]byte, error) {
	r.Version = Version
	object, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	fields := object[1:]
	return append(append([]byte(checksum(fields)), fields...), '\n'), nil
}

// decoding has the fast library read what encoding/json wrote. The checksum vouches for
// a line, so it need not look for repeated names.
var decoding = fastjson.JoinOptions(jsonv1.FormatByteArrayAsArray(true), jsontext.AllowDuplicateNames(true))

var errDamaged = errors.New("the line is damaged")

// decodeHeader reads a line that has no line ending.
func decodeHeader(line []byte) (h Header, err error) {
	if len(line) < checksumLength || string(line[:checksumLength]) != checksum(line[checksumLength:]) {
		return h, errDamaged
	}
	h, ok := quickHeader(line)
	if !ok && fastjson.Unmarshal(line, &h, decoding) != nil {
		return h, errDamaged
	}
	if h.Version > Version {
		return h, fmt.Errorf("it has format %d, and this program reads up to %d; use a newer sweep", h.Version, Version)
	}
	if h.After < 0 || h.Last < h.After || h.Last > maxGame {
		return h, errDamaged
	}
	return h, nil
}

const maxGame = 1 << 50

func decodeRecord(line []byte) (*Record, error) {
	r, ok := quickRecord(line)
	if !ok {
		r = &Record{}
		ok = fastjson.Unmarshal(line, r, decoding) == nil
	}
	switch r.Kind {
	case KindBlock:
		ok = ok && r.Tally != nil && r.Tally.Games == r.Len()
	case KindPair:
		ok = ok && r.Paired != nil && (r.Paired.List == nil || r.Paired.List.Holds(r.Len()))
	}
	if !ok {
		return nil, errDamaged
	}
	return r, nil
}
