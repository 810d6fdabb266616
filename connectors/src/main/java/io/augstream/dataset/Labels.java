package io.augstream.dataset;

import io.augstream.batch.Category;
import io.augstream.batch.Entry;
import java.util.List;

/** A source of labels or objects for a folder's images. */
interface Labels {
  /** None for an image that is no part of the dataset, and several where each box is a sample. */
  List<Entry> entries(DataFile image);

  List<Category> classes();

  default long objects() {
    return 0;
  }

  /** Images that have nothing but, perhaps, a mask. */
  Labels NONE =
      new Labels() {
        @Override
        public List<Entry> entries(DataFile image) {
          return List.of(Entry.of(image.name(), image::sample));
        }

        @Override
        public List<Category> classes() {
          return List.of();
        }
      };
}
