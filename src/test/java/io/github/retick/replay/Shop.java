package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.undo.Mergeable;
import java.util.List;

/** A ranked game with every kind of inverse. By its rules, gold and goods together never come to more than 1,000. */
final class Shop implements Restorable {
    static final RecordingCodec<Shop> CODEC = RecordingCodec.<Shop>builder()
            .command("buy", Buy.class)
            .command("hire", Hire.class)
            .command("rent", Rent.class)
            .command("order", Order.class)
            .command("refund", Refund.class)
            .command("return", Return.class)
            .command("slide", Slide.class)
            .command("tag", Tag.class)
            .command("sell", Sell.class)
            .command("say", Say.class)
            .command("twice", Twice.class)
            .build();

    long gold = 1000;
    long goods;
    int shelf;
    int tag;

    record Buy(int price) implements UndoableCommand<Shop> {
        @Override
        public boolean canExecute(Shop shop) {
            return price > 0 && price <= shop.gold;
        }

        @Override
        public void execute(Shop shop) {
            shop.gold -= price;
            shop.goods += price;
        }

        @Override
        public void undo(Shop shop) {
            shop.gold += price;
            shop.goods -= price;
        }
    }

    /** It has no equals. */
    static final class Hire implements UndoableCommand<Shop> {
        public int wage;

        static Hire at(int wage) {
            Hire hire = new Hire();
            hire.wage = wage;
            return hire;
        }

        @Override
        public boolean canExecute(Shop shop) {
            return wage > 0 && wage <= shop.gold;
        }

        @Override
        public void execute(Shop shop) {
            shop.gold -= wage;
        }

        @Override
        public void undo(Shop shop) {
            shop.gold += wage;
        }
    }

    record Rent(int price) implements ReversibleCommand<Shop> {
        @Override
        public boolean canExecute(Shop shop) {
            return price > 0 && price <= shop.gold;
        }

        @Override
        public Refund perform(Shop shop) {
            shop.gold -= price;
            return new Refund(price);
        }
    }

    /** Its inverse is a macro. */
    record Order(int price) implements ReversibleCommand<Shop> {
        @Override
        public boolean canExecute(Shop shop) {
            return price > 0 && price <= shop.gold;
        }

        @Override
        public ReversibleCommand<Shop> perform(Shop shop) {
            new Buy(price).execute(shop);
            return Macro.<Shop>reversible(List.of(new Refund(price), new Return(price)));
        }
    }

    /** Only ever an inverse. */
    record Refund(int price) implements ReversibleCommand<Shop> {
        @Override
        public boolean canExecute(Shop shop) {
            return false;
        }

        @Override
        public Refund perform(Shop shop) {
            shop.gold += price;
            return new Refund(-price);
        }
    }

    /** Only ever an inverse. */
    record Return(int worth) implements ReversibleCommand<Shop> {
        @Override
        public boolean canExecute(Shop shop) {
            return false;
        }

        @Override
        public Return perform(Shop shop) {
            shop.goods -= worth;
            return new Return(-worth);
        }
    }

    /** One place at a time, although a merged step goes further. */
    record Slide(int by) implements UndoableCommand<Shop>, Mergeable<Shop> {
        @Override
        public boolean canExecute(Shop shop) {
            return by == 1 || by == -1;
        }

        @Override
        public void execute(Shop shop) {
            shop.shelf += by;
        }

        @Override
        public void undo(Shop shop) {
            shop.shelf -= by;
        }

        @Override
        public Slide mergeWith(ReversibleCommand<?> next) {
            return next instanceof Slide slide ? new Slide(by + slide.by) : null;
        }

        @Override
        public boolean cancelsOut(Shop shop) {
            return by == 0;
        }
    }

    record Tag(int tag) implements Mergeable<Shop> {
        @Override
        public Tag perform(Shop shop) {
            Tag inverse = new Tag(shop.tag);
            shop.tag = tag;
            return inverse;
        }

        @Override
        public Tag mergeWith(ReversibleCommand<?> next) {
            return next instanceof Tag last ? last : null;
        }

        @Override
        public boolean cancelsOut(Shop shop) {
            return shop.tag == tag;
        }
    }

    record Sell() implements ICommand<Shop> {
        @Override
        public void execute(Shop shop) {
            shop.gold += shop.goods;
            shop.goods = 0;
        }
    }

    record Say(String text) implements ICommand<Shop> {
        @Override
        public void execute(Shop shop) {}
    }

    record Twice(List<ICommand<Shop>> commands) implements ICommand<Shop> {
        @Override
        public void execute(Shop shop) {
            commands.forEach(command -> command.tryExecute(shop));
            commands.forEach(command -> command.tryExecute(shop));
        }
    }

    List<Long> snapshot() {
        return List.of(gold, goods, (long) shelf, (long) tag);
    }

    @Override
    public void save(StateWriter out) {
        out.writeLong("gold", gold);
        out.writeLong("goods", goods);
        out.writeInt("shelf", shelf);
        out.writeInt("tag", tag);
    }

    @Override
    public void load(StateReader in) {
        gold = in.readLong();
        goods = in.readLong();
        shelf = in.readInt();
        tag = in.readInt();
    }
}
