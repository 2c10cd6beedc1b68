package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.core.type.TypeReference;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.state.StateCodec;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The state codec that Databind backs. */
class DatabindStateTest {
    record Bag(Set<Samples.Area> areas, Map<Samples.Gear, Set<String>> tags, LinkedHashSet<String> queue) {}

    private static <V> StateBuffer save(StateCodec<V> codec, V value) {
        StateBuffer buffer = new StateBuffer();
        buffer.write("value", value, codec);
        return buffer;
    }

    private static <V> V load(StateCodec<V> codec, StateBuffer saved) {
        return new LoadableState(saved.toByteArray()).read(codec);
    }

    private static Bag bag(boolean reversed) {
        List<Samples.Area> areas = Arrays.asList(new Samples.Circle(1), new Samples.Box(2, 2), new Samples.Box(1, 2));
        List<Samples.Gear> gears = Arrays.asList(Samples.Gear.values());
        List<String> tags = Arrays.asList("b", "a");
        if (reversed) {
            List.of(areas, gears, tags).forEach(Collections::reverse);
        }
        Map<Samples.Gear, Set<String>> map = new HashMap<>();
        gears.forEach(gear -> map.put(gear, new HashSet<>(tags)));
        return new Bag(new HashSet<>(areas), map, new LinkedHashSet<>(List.of("z", "y")));
    }

    @Test
    void equalValuesGiveTheSamePinnedBytesWhateverTheOrderOfTheirSetsAndMaps() {
        StateCodec<Bag> codec = Samples.CODEC.stateCodec(Bag.class);
        assertEquals(
                "{'areas':{'hash':[{'box':{'width':1,'height':2}},{'box':{'width':2,'height':2}},{'circle':{'radius':1.0}}]},"
                        + "'tags':['hash',{'HIGH':{'hash':['a','b']},'LOW':{'hash':['a','b']}}],'queue':{'linked':['z','y']}}",
                load(StateCodec.ofString(), save(codec, bag(false))).replace('"', '\''));
        assertArrayEquals(
                save(codec, bag(false)).toByteArray(), save(codec, bag(true)).toByteArray());
        assertEquals(bag(false), load(codec, save(codec, bag(true))));
    }

    @Test
    void genericTypesSubtypesAndCommandsComeBack() {
        StateCodec<Map<Integer, List<Samples.Area>>> generic = Samples.CODEC.stateCodec(new TypeReference<>() {});
        Map<Integer, List<Samples.Area>> map = Map.of(2, List.of(new Samples.Circle(2)), 10, List.of());
        assertEquals(map, load(generic, save(generic, map)));
        StateCodec<ICommand<Object>> commands = Samples.CODEC.stateCodec(new TypeReference<>() {});
        for (ICommand<Object> command : List.of(Samples.Gear.HIGH, new Samples.Turn(1), Macro.of(new Samples.Honk()))) {
            assertEquals(command, load(commands, save(commands, command)));
        }
        StateCodec<Samples.Area> area = Samples.CODEC.stateCodec(Samples.Area.class);
        assertEquals(new Samples.Box(1, 2), load(area, save(area, new Samples.Box(1, 2))));
    }

    @Test
    void aTypeThatCannotBeMappedOrAStateOfAnotherIsRefused() {
        for (Class<?> type : List.of(MappingTest.Vague.class, Object.class, Runnable.class)) {
            assertThrows(IllegalArgumentException.class, () -> Samples.CODEC.stateCodec(type));
        }
        StateBuffer other = save(StateCodec.ofString(), "{}");
        Samples.assertSays(
                assertThrows(IllegalStateException.class, () -> load(Samples.CODEC.stateCodec(Bag.class), other)),
                "does not hold",
                "is missing");
    }
}
