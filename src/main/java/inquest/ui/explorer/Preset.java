package inquest.ui.explorer;

import inquest.ui.control.Place;

/** A ready question in an explorer's side bar. A filter that ends in a colon asks for its last value. */
public record Preset(String title, String filter, String group, String sort) {
    public static Preset of(String title, String filter) {
        return new Preset(title, filter, "", "");
    }

    Place place(Place home) {
        return home.with(Place.FILTER, filter).with(Place.GROUP, group).with(Place.SORT, sort);
    }
}
