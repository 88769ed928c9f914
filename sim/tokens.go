package sim

import (
	"go/scanner"
	"go/token"
	"strings"
)

// goTokens spells a Go file as its tokens and //go: directives, so that files
// which differ only in comments and layout are spelt alike.
//
// It returns the text itself if that is the safe answer: when the file does not
// scan, or may use cgo, whose C code is written in comments.
func goTokens(text []byte) []byte {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	spelt := make([]byte, 0, 2*len(text))
	var last token.Token
	lastStart := 0 // where the last token starts in spelt
	inImports := true
	for {
		_, kind, literal := s.Scan()
		switch kind {
		case token.EOF:
			if s.ErrorCount > 0 {
				return text
			}
			return spelt
		case token.COMMENT:
			if !strings.HasPrefix(literal, "//go:") {
				continue
			}
		case token.CONST, token.VAR, token.TYPE, token.FUNC:
			inImports = false
		case token.STRING:
			if inImports && strings.Trim(literal, "\"`") == "C" {
				return text
			}
		case token.SEMICOLON:
			literal = "" // whether it was typed or stands for a line's end
		case token.RPAREN, token.RBRACE:
			// A separator is here only if the bracket is on a line of its own.
			if last == token.COMMA || last == token.SEMICOLON {
				spelt = spelt[:lastStart]
			}
		}
		last, lastStart = kind, len(spelt)
		spelt = appendToken(spelt, kind, literal)
	}
}

// appendToken spells a token by its text, since the numbers of the kinds may
// change with Go's version. A NUL ends it, which no Go file can hold.
func appendToken(spelt []byte, kind token.Token, literal string) []byte {
	if literal == "" {
		literal = kind.String()
	}
	spelt = append(spelt, literal...)
	return append(spelt, 0)
}
