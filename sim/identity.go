package sim

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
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
// change. Golden tests pin all three. The value is the hash that the format 1
// release had of the package.
const playVersion = "010895ece36f6c11eaf835ad"

// An identity stands for the code of a game or policy in stored results.
type identity struct {
	present string
	former  string // what the format 1 release gave the same source
}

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
type ownSource struct{ fs.FS }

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

func (c code) identify() (identity, error) {
	switch c.source.(type) {
	case nil:
		hash, err := hashExecutable()
		return identity{present: hash, former: hash}, err
	case ownSource:
		hash := digest([]byte(playVersion + playVersion))
		return identity{present: hash, former: hash}, nil
	}
	present, err := c.tokenHash()
	if err != nil {
		return identity{}, err
	}
	if released, ok := releasedIdentities()[present]; ok && c.builtIn {
		return identity{present: released, former: released}, nil
	}
	former, err := c.formerHash()
	return identity{present: present, former: former}, err
}

// tokenHash hashes the source, less the comments and layout of its Go files.
func (c code) tokenHash() (string, error) {
	files, err := hashFiles(c.source, func(path string, text []byte) []byte {
		if strings.HasSuffix(path, ".go") {
			return goTokens(text)
		}
		return text
	})
	return digest(fmt.Appendf(nil, "%s %q %s", playVersion, c.label, files)), err
}

// formerHash hashes the source's bytes, exactly as the format 1 release did.
func (c code) formerHash() (string, error) {
	files, err := hashFiles(c.source, func(_ string, text []byte) []byte { return text })
	return digest([]byte(playVersion + files)), err
}

// hashFiles hashes each file's path and the part of its text that counts. It
// leaves out tests and carriage returns: neither changes a result, and a
// checkout on Windows must match one made elsewhere.
func hashFiles(source fs.FS, counted func(path string, text []byte) []byte) (string, error) {
	var list []byte
	if joined, ok := source.(*joinedSource); ok {
		for _, part := range joined.parts {
			hash, err := hashFiles(part, counted)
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
		list = fmt.Appendf(list, "%q %s\n", path, digest(counted(path, text)))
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
