package main

import (
	"encoding/json"
	"io"
)

// writeJSON writes a document's fields, with the schema's version and any error.
func writeJSON(out io.Writer, document any, failure error) error {
	fields := map[string]json.RawMessage{"schema": json.RawMessage("1")}
	if document == nil {
		document = object{"targets": []any{}}
	}
	for _, part := range []any{document, errorField(failure)} {
		text, err := json.Marshal(part)
		if err == nil {
			err = json.Unmarshal(text, &fields)
		}
		if err != nil {
			return err
		}
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(fields)
}

type object = map[string]any

func errorField(failure error) object {
	if failure == nil {
		return object{}
	}
	return object{"error": failure.Error()}
}
