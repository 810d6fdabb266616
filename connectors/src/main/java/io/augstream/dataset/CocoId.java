package io.augstream.dataset;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.TextNode;
import io.augstream.batch.JsonValues;
import java.io.IOException;

/** An id in a COCO file as it is compared, and as JSON for passing on. */
record CocoId(String text, String json) {
  /** 7, 7.0 and "7" are one id. */
  static CocoId read(JsonParser json, String what) throws IOException {
    if (json.hasToken(JsonToken.VALUE_STRING)) {
      return new CocoId(json.getText(), TextNode.valueOf(json.getText()).toString());
    }
    String digits =
        json.hasToken(JsonToken.VALUE_NUMBER_INT)
            ? json.getText()
            : Long.toString(JsonValues.whole(json, what));
    return new CocoId(digits, digits);
  }
}
