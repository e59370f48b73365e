package process

import (
	"encoding/binary"
	"errors"
)

// maxFrame is above the most that a worker puts in one reply.
const maxFrame = 64 << 20

var errFrame = errors.New("a worker sent a malformed message")

func appendFrame(out []byte, header string, cases []string) []byte {
	start := len(out)
	out = binary.LittleEndian.AppendUint32(append(out, 0, 0, 0, 0, '['), uint32(1+len(cases)))
	out = appendString(out, header)
	for _, c := range cases {
		out = appendString(out, c)
	}
	binary.LittleEndian.PutUint32(out[start:], uint32(len(out)-start-4))
	return out
}

func appendString(out []byte, s string) []byte {
	return append(binary.LittleEndian.AppendUint32(append(out, 's'), uint32(len(s))), s...)
}

// splitFrame returns the strings in a message's body. They share one copy of it.
func splitFrame(body []byte) ([]string, error) {
	const headerSize = 5
	if len(body) < headerSize || body[0] != '[' {
		return nil, errFrame
	}
	text := string(body)
	parts := make([]string, 0, min(int(binary.LittleEndian.Uint32(body[1:])), len(body)))
	for i := headerSize; i < len(body); {
		if i+headerSize > len(body) || body[i] != 's' {
			return nil, errFrame
		}
		end := i + headerSize + int(binary.LittleEndian.Uint32(body[i+1:]))
		if end > len(body) {
			return nil, errFrame
		}
		parts = append(parts, text[i+headerSize:end])
		i = end
	}
	return parts, nil
}
