package sim

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// playVersion stands for this package in every identity, so that editing the
// package retires no stored game. Changing it retires them all: do that only if
// the random streams, the way a game is dealt or the "random" policy must
// change. Golden tests pin all three.
const playVersion = "010895ece36f6c11eaf835ad"

// code is a game or a policy, as far as its identity is concerned.
type code struct {
	// label tells apart the policies that share a source.
	label  string
	source fs.FS
	// builtIn is false for an outside module's code, even under a built-in's
	// name and source.
	builtIn bool
}

func (g *Game[V, M]) code() code {
	return code{label: "game " + g.Name, source: g.Source, builtIn: isBuiltIn(g.New)}
}

func (p *Policy[V, M]) code() code {
	return code{label: fmt.Sprintf("policy %s %q", p.Name, p.Sides), source: p.Source, builtIn: isBuiltIn(p.New)}
}

// isBuiltIn reports whether a function is written in one of sweep's own packages
// of games and policies.
func isBuiltIn(function any) bool {
	name := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
	return strings.HasPrefix(name, "sweep/sim/") || strings.HasPrefix(name, "sweep/agents/")
}

// ownSource is the Source of this package's "random" policy. It has no files,
// since playVersion stands for them.
type ownSource struct{ embed.FS }

// JoinSources returns the Source of code that lies in several packages. If any
// part is nil so is the whole, and the executable then stands for it. The result
// is of use only as a Source.
func JoinSources(first fs.FS, others ...fs.FS) fs.FS {
	parts := append([]fs.FS{first}, others...)
	if slices.Contains(parts, nil) {
		return nil
	}
	return &joinedSource{FS: first, parts: parts}
}

type joinedSource struct {
	fs.FS
	parts []fs.FS
}

// identify returns what stands for the code in stored results.
func (c code) identify() (string, error) {
	switch c.source.(type) {
	case nil:
		return hashExecutable()
	case ownSource:
		return digest([]byte(playVersion + playVersion)), nil
	}
	hash, err := c.tokenHash()
	if released, ok := releasedIdentities()[hash]; ok && c.builtIn {
		return released, err
	}
	return hash, err
}

func (c code) tokenHash() (string, error) {
	files, err := hashFiles(c.source)
	return digest(fmt.Appendf(nil, "%s %q %s", playVersion, c.label, files)), err
}

// hashFiles hashes each file's path and text. It leaves out tests, carriage returns,
// and the comments and layout of Go files: none changes a result, and a checkout on
// Windows must match one made elsewhere.
func hashFiles(source fs.FS) (string, error) {
	var list []byte
	if joined, ok := source.(*joinedSource); ok {
		for _, part := range joined.parts {
			hash, err := hashFiles(part)
			if err != nil {
				return "", err
			}
			list = append(list, hash...)
		}
		return digest(list), nil
	}
	err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		text, err := fs.ReadFile(source, path)
		if err != nil {
			return err
		}
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		if strings.HasSuffix(path, ".go") {
			text = goTokens(text)
		}
		list = fmt.Appendf(list, "%q %s\n", path, digest(text))
		return nil
	})
	return digest(list), err
}

var hashExecutable = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(path)
	return digest(data), err
})

//go:embed released.txt
var releasedTable string

// releasedIdentities maps the token hash of each built-in that still plays as it
// was released to the identity that it had then.
var releasedIdentities = sync.OnceValue(func() map[string]string {
	identities := map[string]string{}
	for line := range strings.Lines(releasedTable) {
		fields := strings.Fields(line)
		if len(fields) == 3 && fields[0] != "#" {
			identities[fields[1]] = fields[2]
		}
	}
	return identities
})

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}
