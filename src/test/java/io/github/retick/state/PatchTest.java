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

    static String loaded(Release old, Release today) {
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

    static void assertRefused(Release old, Release today, String... parts) {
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
    void aFieldThatHasGoneToAnotherClassNeedsMoved() {
        String game = "static class Purse { int gems; /*purse*/ } final Purse purse = new Purse(); /*realm*/"
                + " public void run() { GOLD += 5; } public String toString() { return \"\" + GOLD; }";
        Release old = new Release(game.replace("/*realm*/", "int gold;").replace("GOLD", "gold"));
        String members = game.replace("/*purse*/", "int gold;").replace("GOLD", "purse.gold");
        assertRefused(old, new Release(members), "Purse has gained gold", "moved(Realm.class, \"gold\", Integer.class");
        Release today = new Release(
                members, ".moved(Realm.class, \"gold\", Integer.class, (realm, gold) -> realm.purse.gold = gold)");
        assertEquals("10", loaded(old, today));
        assertEquals("10", loaded(today, today));
        assertEquals("3", loaded(old, new Release(members, ".added(Purse.class, \"gold\", purse -> 3)")));
        assertRefused(
                old,
                new Release(
                        members,
                        ".moved(Realm.class, \"gold\", int.class, (realm, gold) -> realm.purse.gold = 1 / (gold - 10))"),
                "by zero");
    }

    @Test
    void aFieldThatHasBeenMadeStaticOrIsNoLongerNeedsMoved() {
        String game =
                "List<String> log = new ArrayList<>(); public void run() { log.add(\"a\"); } public String toString() { return \"\" + log; }";
        String statics = ".statics(Realm.class, \"log\")";
        Release old = new Release(game);
        assertRefused(
                old, new Release("static " + game), "gained the static log", "moved(Realm.class, \"log\", List.class");
        assertRefused(old, new Release("static " + game, statics), "moved(Realm.class, \"log\", List.class");
        String moved = ".moved(Realm.class, \"log\", List.class, (realm, old) -> log = old)";
        Release.Game shared = new Release("static " + game, statics + moved).newGame();
        old.newGame().after(2).save().restore(shared.state());
        assertEquals("[a, a]", shared.toString());
        Release first = new Release("static " + game, statics);
        assertRefused(first, old, "Realm has lost log", "moved(Realm.class, \"log\", List.class");
        assertEquals("[a, a]", loaded(new Release("static " + game, statics), new Release(game, moved)));
    }

    @Test
    void aFieldThatHasBecomeAConstantNeedsNoHint() {
        assertEquals(
                "7/9 8/9",
                loaded(
                        FIRST,
                        new Release(units(
                                "static class Unit { int hp; static final int level = 9; }",
                                "",
                                "u.hp + \"/\" + u.level"))));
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

    private static String items(String table, String held) {
        return "static class Item { final String name; final int damage; Item(String name, int damage) { this.name = name; this.damage = damage; } }"
                + " static class Shop { static final List<Item> ALL = List.of(" + table
                + "); static final Item FIST = new Item(null, 1); }"
                + " Item held, spare; public void run() { held = Shop.ALL.get(" + held + "); spare = Shop.FIST; }"
                + " public String toString() { return held.name + held.damage + \" \" + spare.damage; }";
    }

    @Test
    void aNamedConstantIsFoundWhereItsTableHasGrownOrBeenRetuned() {
        String hints = ".constant(Shop.ALL, Shop.FIST)";
        String axe = "new Item(\"axe\", 5), ";
        Release old = new Release(items(axe + "new Item(\"sword\", 6)", "1"), hints);
        assertEquals(
                "sword9 1",
                loaded(old, new Release(items("new Item(\"bow\", 6), " + axe + "new Item(\"sword\", 9)", "2"), hints)));
        assertEquals(
                "sword6 1",
                loaded(old, new Release(items("new Item(\"sword\", 6), new Item(\"axe\", 5)", "0"), hints)));
        assertEquals("blade7 1", loaded(old, new Release(items(axe + "new Item(\"blade\", 7)", "1"), hints)));
        assertRefused(
                old,
                new Release(items("new Item(\"bow\", 3), " + axe + "new Item(\"blade\", 7)", "1"), hints),
                "constant 2 is gone");

        Release nameless = new Release(items("new Item(null, 5), new Item(null, 6)", "1"), hints);
        assertEquals(
                "null7 1", loaded(nameless, new Release(items("new Item(null, 6), new Item(null, 7)", "1"), hints)));
        assertEquals(
                "null6 1",
                loaded(
                        nameless,
                        new Release(items("new Item(null, 4), new Item(null, 5), new Item(null, 6)", "2"), hints)));
        assertRefused(
                nameless,
                new Release(items("new Item(null, 6), new Item(null, 7), new Item(null, 8)", "1"), hints),
                "constant 2 is gone");
    }

    @Test
    void aSerializableLambdaIsFoundUnderAnotherNumber() {
        String game =
                "interface Plan extends java.io.Serializable { String act(); } Plan plan; public void run() { plan = choose(1); } public String toString() { return plan.act(); } Plan choose(int k) { /**/ return () -> \"attack\"; }";
        String fleeing = game.replace("/**/", "if (k == 0) return () -> \"flee\";");
        assertEquals("attack", loaded(new Release(game), new Release(fleeing)));
        assertRefused(new Release(game), new Release(fleeing.replace("attack", "charge")), "cannot be told");
    }

    @Test
    void aLambdaThatMayCaptureInAnotherOrderIsRefused() {
        String game =
                "IntSupplier hit; public void run() { hit = of(3, 4); } public String toString() { return \"\" + hit.getAsInt(); } static IntSupplier of(int damage, int heal) { return () -> damage * 100 - heal; }";
        String swapped = game.replace("damage * 100 - heal", "-heal + damage * 100");
        assertRefused(new Release(game), new Release(swapped), "another order");
        assertRefused(new Release(game, "", "-g"), new Release(swapped, "", "-g"), "another order");
        assertEquals("596", loaded(new Release(game, "", "-g"), new Release(game.replace("100", "200"), "", "-g")));
    }

    @Test
    void aNameMayPassFromOneFieldToAnother() {
        Release today = new Release(
                units("static class Unit { int left, hp; }", "", "u.left + \"/\" + u.hp"),
                ".renamed(Unit.class, \"level\", \"hp\").renamed(Unit.class, \"hp\", \"left\")");
        assertEquals("7/2 8/2", loaded(FIRST, today));
    }

    @Test
    void aUnitChangesWithItsName() {
        String hints =
                ".renamed(Unit.class, \"hp\", \"tenths\").converted(Unit.class, \"tenths\", Integer.class, hp -> 10 * hp)";
        Release today = new Release(units("static class Unit { int tenths = 1, level; }", "", "u.tenths"), hints);
        assertEquals("70 80", loaded(FIRST, today));
        assertEquals("1 1", loaded(today, today));
    }

    @Test
    void aHintThatCouldNotTellOldFromNewIsRefusedAtOnce() {
        String members = units("enum Kind { FLAME, FIRE } static class Unit { int hp, level; }", "", "u.hp");
        for (String hints : new String[] {
            ".renamed(Unit.class, \"hp\", \"level\").renamed(Unit.class, \"level\", \"hp\")",
            ".renamed(Kind.class, \"FIRE\", \"FLAME\")",
            ".converted(Unit.class, \"hp\", int.class, hp -> 10 * hp)"
        }) {
            assertTrue(
                    assertThrows(IllegalArgumentException.class, new Release(members, hints)::newGame)
                            .getMessage()
                            .contains("no file could say"),
                    hints);
        }
    }

    @Test
    void sortedKeysTakeTodaysOrder() {
        String game =
                " final Map<Mood, Integer> tree = new TreeMap<>(), table = new EnumMap<>(Mood.class); final Set<Mood> all = EnumSet.allOf(Mood.class); public void run() { tree.put(Mood.CALM, 1); tree.put(Mood.ANGRY, 2); table.putAll(tree); } public String toString() { return \"\" + tree + table + all; }";
        assertEquals(
                "{ANGRY=2, CALM=1}{ANGRY=2, CALM=1}[ANGRY, CALM]",
                loaded(
                        new Release("enum Mood { CALM, ANGRY }" + game),
                        new Release("enum Mood { ANGRY, CALM }" + game)));
    }

    @Test
    void otherElementsNeedConverted() {
        String game =
                "List<Integer> all = new ArrayList<>(); public void run() { all.add(Integer.valueOf(3)); } public String toString() { return \"\" + all; }";
        assertRefused(
                new Release(game),
                new Release(game.replace("Integer", "Long")),
                "converted(Realm.class, \"all\", List.class");
    }

    @Test
    void anAnonymousClassNeedsANameForAHint() {
        String gained = anonymous("poison", "-= 10").replace("public void", "int doses; public void");
        assertRefused(
                new Release(anonymous("poison", "-= 10") + PENDING),
                new Release(gained + PENDING),
                "added(Name.class, \"doses\"",
                "renamed(\"realm.Realm$1\", Name.class)");
        String named =
                "class Poison implements Runnable { int doses; public void run() { hp -= doses; } } Runnable poison() { return new Poison(); }";
        assertEquals(
                "47",
                loaded(
                        new Release(anonymous("poison", "-= 10") + PENDING),
                        new Release(
                                named + PENDING,
                                ".renamed(\"realm.Realm$1\", Poison.class).added(Poison.class, \"doses\", p -> 3)")));
    }

    @Test
    void aHandWrittenPartThatHasMovedItsValuesIsRefused() {
        String game =
                "static class Purse implements Restorable { int gold, gems; public void save(StateWriter out) { %s } public void load(StateReader in) { %s } }"
                        + " final Purse purse = new Purse(); public void run() { purse.gold += 10; purse.gems++; } public String toString() { return purse.gold + \"/\" + purse.gems; }";
        String gold = "out.writeInt(\"gold\", gold);";
        String gems = "out.writeInt(\"gems\", gems);";
        Release old = new Release(game.formatted(
                "out.writeInt(\"version\", 1);" + gold + gems,
                "in.readInt(); gold = in.readInt(); gems = in.readInt();"));
        String saving = "out.writeInt(\"version\", 2);" + gems + gold;
        assertRefused(
                old,
                new Release(game.formatted(saving, "in.readInt(); gems = in.readInt(); gold = in.readInt();")),
                "gems would be given what was saved as gold");
        assertEquals(
                "20/2",
                loaded(
                        old,
                        new Release(
                                game.formatted(
                                        saving,
                                        "if (in.readInt() == 1) { gold = in.readInt(); gems = in.readInt(); } else { gems = in.readInt(); gold = in.readInt(); }"))));
    }
}
