package program

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"time"
)

// A Stamp tells whether a file is as it was, without reading it.
type Stamp struct {
	Size int64 `json:"size"`
	// Written and Touched are in nanoseconds. Touched is the time of the last change of any
	// kind, which unlike Written cannot be set back. It is 0 where the system keeps none.
	Written int64 `json:"written"`
	Touched int64 `json:"touched,omitempty"`
	// Hash is of the contents. It is empty for a file that is no part of any program.
	Hash string `json:"hash,omitempty"`
	// Recent says that the file was hashed so soon after a change that a further one
	// may leave the same times.
	Recent bool `json:"recent,omitempty"`
	// OutputUntil is set, alone, for a file that a program or sweep wrote. It is taken for an
	// output for as long as it has no change after that time.
	OutputUntil int64 `json:"output_until,omitempty"`
}

// Stamps has the stamps of files, by their paths from the experiment file's folder.
type Stamps map[string]Stamp

// coarsestClock is the step of the coarsest file times, which are FAT's.
const coarsestClock = 2 * time.Second

func stampOf(info os.FileInfo) Stamp {
	s := Stamp{Size: info.Size(), Written: info.ModTime().UnixNano(), Touched: touched(info)}
	s.Recent = time.Since(time.Unix(0, max(s.Written, s.Touched))) < coarsestClock
	return s
}

// sameTimes reports whether two stamps agree in all that the system says of a file.
func (s Stamp) sameTimes(other Stamp) bool {
	return s.Size == other.Size && s.Written == other.Written && s.Touched == other.Touched
}

// hashFile reads CRLF as LF in text, which it tells as git does: by the absence of
// a zero byte near the start.
func hashFile(path string, r *bufio.Reader) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	r.Reset(f)
	hash := sha256.New()
	if start, _ := r.Peek(8000); bytes.IndexByte(start, 0) >= 0 {
		_, err = r.WriteTo(hash)
		return fmt.Sprintf("%x", hash.Sum(nil)), err
	}
	for err == nil || err == bufio.ErrBufferFull {
		var part []byte
		part, err = r.ReadSlice('\r')
		if err != nil {
			hash.Write(part)
			continue
		}
		hash.Write(part[:len(part)-1])
		if next, _ := r.Peek(1); string(next) != "\n" {
			hash.Write([]byte{'\r'})
		}
	}
	if err != io.EOF {
		return "", err
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
