package native

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

func TestTheCasesOfASwitch(t *testing.T) {
	const textAddress, tableAddress = 0x1000, 0x1107
	// The cases are 'b' and 'd'. The other three entries go to the default, at the start of the code.
	var table []byte
	for _, target := range []int32{0, 7, 0, 10, 0} {
		table = binary.LittleEndian.AppendUint32(table, uint32(textAddress+target-tableAddress))
	}
	for assembly, c := range map[string]struct {
		code string
		want []int64
	}{
		"lea rdx, [table]; sub eax, 'a'; cmp eax, 4; ja; movsxd rax, [rdx+rax*4]": {
			"488d1500010000" + "83e861" + "83f804" + "77f1" + "48630482", []int64{'a', 'e', 'b', 'd'},
		},
		"sub eax, 9; cmp eax, 23; ja; mov edx, mask; bt rdx, rax": {
			"83e809" + "83f817" + "77e4" + "ba13008000" + "480fa3c2", []int64{'\t', ' ', '\t', '\n', '\r', ' '},
		},
		"mov edx, mask; bt rdx, rax": {"ba13008000" + "480fa3c2", nil},
		"imul eax, edx, 400":         {"69c290010000", []int64{400}},
		"mov esi, ':'":               {"be3a000000", []int64{':'}},
	} {
		code, err := hex.DecodeString(c.code)
		testenv.Check(t, err)
		text, data := section{data: code}, section{data: table}
		text.Name, text.Addr = ".text", textAddress
		data.Name, data.Addr = ".rodata", tableAddress
		var want []value.Value
		for _, n := range c.want {
			want = append(want, value.NewInt(n))
		}
		d := &decoder{memory: &memory{sections: []section{text, data}}}
		if got := d.constantsIn(textAddress, textAddress+uint64(len(code))); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", assembly, got, want)
		}
	}
}
