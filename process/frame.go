package process

import (
	"encoding/binary"
	"errors"
)

// A frame is the length of its body, and then the body: a list of byte strings in the form of CPython's marshal.
// Every number has 32 bits, with the low byte first. This is the frame of "" and "ab":
//
//	11 00 00 00          the body has 17 bytes
//	[ 02 00 00 00        a list of two
//	s 00 00 00 00        an empty string
//	s 02 00 00 00 a b    a string of two bytes
const (
	tagList   = '['
	tagString = 's'
	// tagQuestions takes the place of tagList in a frame of questions.
	tagQuestions = '('
	// numberSize is the size of a length or a count, and headerSize that of one with a tag before it.
	numberSize = 4
	headerSize = 1 + numberSize
	// maxFrame is above the most that a worker puts in one reply, which is 16 MB and one more outcome.
	maxFrame = 64 << 20
)

var (
	little   = binary.LittleEndian
	errFrame = errors.New("a worker sent a malformed message")
)

// appendFrame appends the frame of a request.
func appendFrame(out []byte, header string, cases []string) []byte {
	start := len(out)
	out = little.AppendUint32(out, 0) // The length is filled in below.
	out = appendHeader(out, tagList, 1+len(cases))
	out = appendString(out, header)
	for _, c := range cases {
		out = appendString(out, c)
	}
	little.PutUint32(out[start:], uint32(len(out)-start-numberSize))
	return out
}

func appendHeader(out []byte, tag byte, n int) []byte {
	return little.AppendUint32(append(out, tag), uint32(n))
}

func appendString(out []byte, s string) []byte {
	return append(appendHeader(out, tagString, len(s)), s...)
}

// splitFrame returns the strings in a frame's body. They share one copy of it.
func splitFrame(body []byte) ([]string, error) { return splitParts(body, tagList) }

// splitParts is splitFrame for a body that starts with any one tag.
func splitParts(body []byte, tag byte) ([]string, error) {
	count, ok := readHeader(body, tag)
	if !ok || count > len(body)/headerSize {
		return nil, errFrame
	}
	text := string(body)
	parts := make([]string, count)
	at := headerSize
	for i := range parts {
		size, ok := readHeader(body[at:], tagString)
		at += headerSize
		if !ok || size > len(body)-at {
			return nil, errFrame
		}
		parts[i] = text[at : at+size]
		at += size
	}
	if at != len(body) {
		return nil, errFrame
	}
	return parts, nil
}

// readHeader returns the number that follows a tag, and whether data starts with both.
func readHeader(data []byte, tag byte) (int, bool) {
	if len(data) < headerSize || data[0] != tag {
		return 0, false
	}
	return int(little.Uint32(data[1:])), true
}
