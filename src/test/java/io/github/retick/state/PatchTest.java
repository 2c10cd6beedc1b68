package io.github.retick.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

/** A save of one release, loaded by the next. */
class PatchTest {
    private static final Release FIRST = new Release(units(
            "static class Unit { int hp; int level; }",
            "u.hp = 7 + units.size(); u.level = 2;",
            "u.hp + \"/\" + u.level"));

    /** Each tick makes a unit. */
    private static String units(String classes, String setUp, String shown) {
        return units(classes, "new Unit()", setUp, shown);
    }

    private static String units(String classes, String making, String setUp, String shown) {
        return classes + " final List<Unit> units = new ArrayList<>();"
                + " public void run() { Unit u = " + making + "; " + setUp + " units.add(u); }"
                + " public String toString() { String s = \"\"; for (Unit u : units) s += " + shown
                + " + \" \"; return s.trim(); }";
    }

    private static String loaded(Release old, Release today) {
        Snapshot save = old.newGame().after(2).save();
        Release.Game game = today.newGame();
        save.restore(game.state());
        // It also loads over a world that has been played, and that world goes on.
        Release.Game played = today.newGame().after(3);
        save.restore(played.state());
        assertEquals(game.toString(), played.toString());
        assertEquals(
                Snapshot.of(game.after(1).state()), Snapshot.of(played.after(1).state()));
        save.restore(game.state());
        return game.toString();
    }

    private static void assertRefused(Release old, Release today, String... parts) {
        Snapshot save = old.newGame().after(2).save();
        Release.Game game = today.newGame().after(1);
        Snapshot before = Snapshot.of(game.state());
        String shown = game.toString();
        String message = assertThrows(IllegalStateException.class, () -> save.restore(game.state()))
                .getMessage();
        for (String part : parts) {
            assertTrue(message.contains(part), message);
        }
        assertEquals(before, Snapshot.of(game.state()));
        assertEquals(shown, game.toString());
    }

    @Test
    void aFieldMayBeRemovedReorderedMovedUpOrWidened() {
        assertEquals("7 8", loaded(FIRST, new Release(units("static class Unit { int hp; }", "", "u.hp"))));
        String shown = "u.hp + \"/\" + u.level";
        assertEquals(
                "7/2 8/2", loaded(FIRST, new Release(units("static class Unit { int level; int hp; }", "", shown))));
        assertEquals(
                "7/2 8/2",
                loaded(
                        FIRST,
                        new Release(units(
                                "static class Body { int level; } static class Unit extends Body { int hp; }",
                                "",
                                shown))));
        assertEquals(
                "7/2.0 8/2.0",
                loaded(FIRST, new Release(units("static class Unit { long hp; double level; }", "", shown))));
    }

    @Test
    void aNewFieldHasTheValueOfTheRootAConstructorOrAFactory() {
        String shown = "u.hp + \"/\" + u.armour + u.bag";
        assertEquals(
                "7/3[map] 8/3[map]",
                loaded(
                        FIRST,
                        new Release(units(
                                "static class Unit { int hp, level, armour = 3; final List<String> bag = new ArrayList<>(List.of(\"map\")); }",
                                "",
                                shown))));
        String needsArguments =
                "static class Unit { int hp, level, armour; String bag = \"\"; Unit(int armour) { this.armour = armour; } }";
        assertEquals(
                "7/5 8/5",
                loaded(
                        FIRST,
                        new Release(
                                units(needsArguments, "new Unit(1)", "", shown),
                                ".factory(Unit.class, () -> new Unit(5))")));
        assertEquals(
                "7+40 8+40",
                loaded(
                        FIRST,
                        new Release(units(
                                "int gold = 40; static class Unit { int hp, level; }", "", "u.hp + \"+\" + gold"))));
    }

    @Test
    void eachObjectHasItsOwnValueOfANewField() {
        assertEquals(
                "true false",
                loaded(
                        FIRST,
                        new Release(units(
                                "static class Unit { int hp, level; final int[] traps = new int[4]; }",
                                "",
                                "(u.traps == units.get(0).traps)"))));
    }

    @Test
    void aNewFieldWithNoValueNeedsAdded() {
        String members = units(
                "static class Unit { int hp, level, armour; Unit(int armour) { this.armour = armour; } }",
                "new Unit(1)",
                "",
                "u.armour");
        assertRefused(FIRST, new Release(members), "Unit has gained armour", "added(Unit.class, \"armour\"");
        assertEquals(
                "14 16", loaded(FIRST, new Release(members, ".added(Unit.class, \"armour\", u -> u.hp * u.level)")));
    }

    @Test
    void aLostAndAGainedFieldMayBeEither() {
        String members = units("static class Unit { int health, level; }", "", "u.health");
        assertRefused(
                FIRST,
                new Release(members),
                "lost hp and gained health",
                "renamed(Unit.class, \"hp\", \"health\")",
                "added(");
        assertEquals("7 8", loaded(FIRST, new Release(members, ".renamed(Unit.class, \"hp\", \"health\")")));
        assertEquals("2 2", loaded(FIRST, new Release(members, ".added(Unit.class, \"health\", u -> u.level)")));
    }

    @Test
    void aClassThatIsGoneNeedsRenamed() {
        String members =
                units("static class Unit { int hp, level; }", "", "u.hp").replace("Unit", "Goblin");
        assertRefused(FIRST, new Release(members), "realm.Realm$Unit is gone", "renamed(\"realm.Realm$Unit\"");
        assertEquals("7 8", loaded(FIRST, new Release(members, ".renamed(\"realm.Realm$Unit\", Goblin.class)")));
    }

    @Test
    void whatOnlyRemovedFieldsLedToMayBeGone() {
        Release old = new Release(units(
                "enum Mood { CALM } static class Pet { Mood mood = Mood.CALM; } static class Unit { int hp = 4; Pet pet = new Pet(); }",
                "",
                "u.hp"));
        assertEquals("4 4", loaded(old, new Release(units("static class Unit { int hp; }", "", "u.hp"))));
    }

    @Test
    void aFieldOfAnotherTypeNeedsConverted() {
        String members = units("static class Unit { String hp; short level; }", "", "u.hp + u.level");
        assertRefused(
                FIRST,
                new Release(members),
                "converted(Unit.class, \"hp\", Integer.class",
                "converted(Unit.class, \"level\", Integer.class");
        assertEquals(
                "<7>20 <8>20",
                loaded(
                        FIRST,
                        new Release(
                                members,
                                ".converted(Unit.class, \"hp\", Integer.class, hp -> \"<\" + hp + \">\").converted(Unit.class, \"level\", int.class, level -> level * 10)")));
    }

    @Test
    void aConversionIsGivenWholeObjects() {
        Release old = new Release(units(
                "static class Unit { List<String> bag = new ArrayList<>(); }",
                "u.bag.add(\"b\"); u.bag.add(\"a\" + units.size());",
                "u.bag"));
        String members = units("static class Unit { TreeSet<Object> bag = new TreeSet<>(); }", "", "u.bag");
        assertRefused(old, new Release(members), "converted(Unit.class, \"bag\", List.class");
        assertEquals(
                "[a0, b] [a1, b]",
                loaded(
                        old,
                        new Release(
                                members,
                                ".converted(Unit.class, \"bag\", List.class, bag -> new TreeSet<Object>(bag))")));
    }

    @Test
    void aHintThatFailsLeavesTheWorldAsItWas() {
        String members = units("static class Unit { int hp, level, armour; }", "", "u.hp");
        assertRefused(FIRST, new Release(members, ".added(Unit.class, \"armour\", u -> 1 / (u.hp - 8))"), "by zero");
        assertRefused(FIRST, new Release(members, ".added(Unit.class, \"armour\", u -> \"thick\")"), "armour", "thick");
        assertRefused(FIRST, new Release(members, ".added(Unit.class, \"armour\", u -> 0.5)"), "armour", "0.5");
    }

    private static String moods(String constants, String used) {
        return units(
                "enum Mood { " + constants
                        + " } static class Unit { Mood mood; EnumMap<Mood, Integer> felt = new EnumMap<>(Mood.class); EnumSet<Mood> feared = EnumSet.noneOf(Mood.class); }",
                "u.mood = Mood." + used + "; if (units.isEmpty()) u.felt.put(u.mood, 1);",
                "u.mood + \"\" + u.felt + u.feared");
    }

    @Test
    void anEnumMayGainConstantsAndLoseThoseThatTheSaveDoesNotHave() {
        Release old = new Release(moods("CALM, ANGRY", "ANGRY"));
        assertEquals("ANGRY{ANGRY=1}[] ANGRY{}[]", loaded(old, new Release(moods("SAD, CALM, GLAD, ANGRY", "SAD"))));
        assertEquals("ANGRY{ANGRY=1}[] ANGRY{}[]", loaded(old, new Release(moods("ANGRY", "ANGRY"))));
        assertRefused(
                old, new Release(moods("CALM, CROSS", "CALM")), "Mood.ANGRY is gone", "renamed(Mood.class, \"ANGRY\"");
        assertEquals(
                "CROSS{CROSS=1}[] CROSS{}[]",
                loaded(old, new Release(moods("CALM, CROSS", "CALM"), ".renamed(Mood.class, \"ANGRY\", \"CROSS\")")));
        assertEquals(
                "ANGRY{ANGRY=1}[] ANGRY{}[]",
                loaded(
                        old,
                        new Release(
                                moods("CALM, ANGRY", "CALM").replace("Mood", "Temper"),
                                ".renamed(\"realm.Realm$Mood\", Temper.class)")));
    }

    @Test
    void oneRefusalListsEveryChange() {
        Release old = new Release(units(
                "enum Mood { CALM } static class Pet { int age; } static class Unit { int hp, speed; Mood mood = Mood.CALM; Object pet = new Pet(); }",
                "",
                "u.hp"));
        assertRefused(
                old,
                new Release(units(
                        "enum Mood { QUIET } static class Unit { int health; boolean speed; Mood mood; Object pet; }",
                        "",
                        "u.health")),
                "gained health",
                "\"speed\", Integer.class",
                "Mood.CALM is gone",
                "Pet is gone");
    }

    @Test
    void keysAreFoundWhenTheirHashHasChanged() {
        String rest =
                " final Map<Cell, String> map = new HashMap<>(); public void run() { map.put(make(map.size()), \"at\" + map.size()); } public String toString() { return map.get(make(0)) + map.get(make(1)); }";
        Release old = new Release("record Cell(int x) {} static Cell make(int x) { return new Cell(x); }" + rest);
        String members =
                "record Cell(int x, String floor) { public int hashCode() { return x + floor.length(); } } static Cell make(int x) { return new Cell(x, \"f\" + x); }"
                        + rest;
        assertEquals(
                "at0at1", loaded(old, new Release(members, ".added(Cell.class, \"floor\", cell -> \"f\" + cell.x())")));
    }

    @Test
    void keysThatHaveBecomeEqualAreRefused() {
        String rest =
                " final Set<Cell> cells = new HashSet<>(); public void run() { cells.add(make(cells.size())); } public String toString() { return \"\" + cells.size(); }";
        assertRefused(
                new Release("record Cell(int x, int y) {} static Cell make(int y) { return new Cell(0, y); }" + rest),
                new Release("record Cell(int x) {} static Cell make(int x) { return new Cell(x); }" + rest),
                "cells");
    }

    private static final String PENDING =
            "int hp = 50; Runnable next; public void run() { next = poison(); } public String toString() { int was = hp; if (next != null) next.run(); int now = hp; hp = was; return \"\" + now; }";

    private static String anonymous(String name, String change) {
        return "Runnable " + name + "() { return new Runnable() { public void run() { hp " + change + "; } }; }";
    }

    private static String lambda(String name, String change) {
        return "Runnable " + name + "() { return () -> hp " + change + "; }";
    }

    @Test
    void anAnonymousClassOrALambdaIsFoundUnderAnotherNumber() {
        assertEquals(
                "40",
                loaded(
                        new Release(anonymous("poison", "-= 10") + PENDING),
                        new Release(anonymous("heal", "+= 10") + anonymous("poison", "-= 10") + PENDING)));
        assertEquals(
                "30",
                loaded(
                        new Release(anonymous("heal", "+= 10") + anonymous("poison", "-= 10") + PENDING),
                        new Release(anonymous("poison", "-= 20") + PENDING)));
        assertEquals(
                "40",
                loaded(
                        new Release(lambda("poison", "-= 10") + PENDING),
                        new Release(lambda("heal", "+= 10") + lambda("poison", "-= 10") + PENDING)));
    }

    @Test
    void anAnonymousClassThatCannotBeToldIsRefused() {
        String twoWays =
                "Runnable poison() { return hp < 0 ? new Runnable() { public void run() { hp += 1; } } : new Runnable() { public void run() { hp -= 20; } }; }";
        assertRefused(
                new Release(anonymous("poison", "-= 10") + PENDING),
                new Release(twoWays + PENDING),
                "Realm$1",
                "renamed(");
    }

    @Test
    void anOuterInstanceThatNothingUsesMayComeAndGo() {
        String members = units("class Unit { int hp = 3; }", "u.hp += units.size();", "u.hp");
        // From 18 on, javac drops the field. A static class has the same fields on any JDK.
        Release with = new Release(members, "", "--release", "17");
        Release without = Runtime.version().feature() >= 21
                ? new Release(members, "", "--release", "21")
                : new Release(members.replace("class Unit", "static class Unit"));
        assertEquals("3 4", loaded(with, without));
        assertEquals("3 4", loaded(without, with));
        assertEquals(
                Snapshot.of(with.newGame().after(2).state()),
                Snapshot.of(without.newGame().after(2).state()));
    }

    @Test
    void hintsServeSavesOfEveryAge() {
        String hints = ".renamed(Unit.class, \"hp\", \"health\").renamed(Unit.class, \"health\", \"life\")";
        Release second = new Release(units("static class Unit { int health = 5, level; }", "", "u.health"));
        Release third = new Release(units("static class Unit { int life = 6, level; }", "", "u.life"), hints);
        assertEquals("7 8", loaded(FIRST, third));
        assertEquals("5 5", loaded(second, third));
        assertEquals("6 6", loaded(third, third));
    }

    @Test
    void aHintForAFieldThatThereIsNotIsRefusedAtOnce() {
        Release swapped = new Release(
                units("static class Unit { int health; }", "", "u.health"), ".renamed(Unit.class, \"health\", \"hp\")");
        assertTrue(assertThrows(IllegalArgumentException.class, swapped::newGame)
                .getMessage()
                .contains("old name comes first"));
    }
}
