package page

import (
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
)

// blocks streams data into a page, gzipped and then in base 64, which no text
// of a user's can break out of. It does nothing after its first error.
type blocks struct {
	w   io.Writer
	zip *gzip.Writer
	err error
}

func newBlocks(w io.Writer) *blocks {
	// On tables of numbers this is nearly as small as the default, in half the time.
	const level = 4
	zip, err := gzip.NewWriterLevel(nil, level)
	return &blocks{w: w, zip: zip, err: err}
}

// add writes a block. Its name must be safe in an attribute, and write must
// give gzipped bytes.
func (b *blocks) add(name string, write func(io.Writer) error) {
	if b.err != nil {
		return
	}
	_, opened := fmt.Fprintf(b.w, `<script type="application/gzip" id="data-%s">`, name)
	encoder := base64.NewEncoder(base64.StdEncoding, b.w)
	b.err = cmp.Or(opened, write(encoder), encoder.Close())
	_, closed := io.WriteString(b.w, "</script>\n")
	b.err = cmp.Or(b.err, closed)
}

func (b *blocks) copy(name string, gzipped []byte) {
	b.add(name, func(w io.Writer) error {
		_, err := w.Write(gzipped)
		return err
	})
}

func (b *blocks) compress(name string, write func(io.Writer) error) {
	b.add(name, func(w io.Writer) error {
		b.zip.Reset(w)
		return cmp.Or(write(b.zip), b.zip.Close())
	})
}

func (b *blocks) json(name string, value any) {
	b.compress(name, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}
